// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePacker;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.value.Value;
import sdkloom.airflow.runtime.Json;

/** Converts between the supervisor's msgpack and the JSON trees that generated codecs take. */
final class Frames {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private Frames() {}

  static byte[] pack(JsonNode frame) throws IOException {
    try (MessageBufferPacker out = MessagePack.newDefaultBufferPacker()) {
      pack(frame, out);
      return out.toByteArray();
    }
  }

  static JsonNode unpack(byte[] frame) throws IOException {
    try (MessageUnpacker in = MessagePack.newDefaultUnpacker(frame)) {
      return tree(in.unpackValue());
    }
  }

  private static void pack(JsonNode node, MessagePacker out) throws IOException {
    if (node.isObject()) {
      out.packMapHeader(node.size());
      for (var member : node.properties()) {
        pack(member.getValue(), out.packString(member.getKey()));
      }
    } else if (node.isArray()) {
      out.packArrayHeader(node.size());
      for (JsonNode item : node) {
        pack(item, out);
      }
    } else if (node.isIntegralNumber()) {
      out.packBigInteger(node.bigIntegerValue());
    } else if (node.isNumber()) {
      out.packDouble(node.doubleValue());
    } else if (node.isBoolean()) {
      out.packBoolean(node.booleanValue());
    } else if (node.isNull()) {
      out.packNil();
    } else {
      out.packString(node.asText());
    }
  }

  private static JsonNode tree(Value value) throws IOException {
    switch (value.getValueType()) {
      case MAP -> {
        ObjectNode object = NODES.objectNode();
        for (var member : value.asMapValue().entrySet()) {
          object.set(tree(member.getKey()).asText(), tree(member.getValue()));
        }
        return object;
      }
      case ARRAY -> {
        ArrayNode array = NODES.arrayNode();
        for (Value item : value.asArrayValue()) {
          array.add(tree(item));
        }
        return array;
      }
      default -> {
        return scalar(value);
      }
    }
  }

  private static JsonNode scalar(Value value) throws IOException {
    // The schema says that dates are strings, but they arrive as msgpack timestamps.
    if (value.isTimestampValue()) {
      return NODES.textNode(value.asTimestampValue().toInstant().toString());
    }
    return switch (value.getValueType()) {
      case NIL -> NODES.nullNode();
      case BOOLEAN -> NODES.booleanNode(value.asBooleanValue().getBoolean());
      case INTEGER -> Json.parse(value.toJson());
      case FLOAT -> NODES.numberNode(value.asFloatValue().toDouble());
      case STRING -> NODES.textNode(value.asStringValue().asString());
      case BINARY -> NODES.binaryNode(value.asBinaryValue().asByteArray());
      default -> throw new IOException("a frame holds an unknown msgpack extension");
    };
  }
}
