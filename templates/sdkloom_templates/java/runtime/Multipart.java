package runtime;

import com.fasterxml.jackson.databind.node.POJONode;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** Writes multipart/form-data. Files are streamed, not copied into the body. */
final class Multipart {
  private Multipart() {}

  static void setBody(Request request, List<Parameter> fields) {
    String boundary = UUID.randomUUID().toString();
    var chunks = new ArrayList<BodyPublisher>();
    for (Parameter field : fields) {
      for (Parameter.Pair part : field.parts()) {
        String head = "Content-Disposition: form-data; name=" + quoted(part.name());
        String type = field.contentType;
        BodyPublisher content;
        if (part.value() instanceof POJONode node && node.getPojo() instanceof Upload file) {
          head += "; filename=" + quoted(Objects.requireNonNullElse(file.filename, part.name()));
          type = Objects.requireNonNullElse(type, "application/octet-stream");
          type = Objects.requireNonNullElse(file.mediaType, type);
          content = file.content;
        } else {
          type = type == null && part.value().isContainerNode() ? "application/json" : type;
          content = BodyPublishers.ofString(Parameter.spell(part.value()));
        }
        head += type == null ? "" : "\r\nContent-Type: " + type;
        chunks.add(BodyPublishers.ofString("--" + boundary + "\r\n" + head + "\r\n\r\n"));
        chunks.add(content);
        chunks.add(BodyPublishers.ofString("\r\n"));
      }
    }
    chunks.add(BodyPublishers.ofString("--" + boundary + "--\r\n"));
    request.setBody(
        BodyPublishers.concat(chunks.toArray(BodyPublisher[]::new)),
        "multipart/form-data; boundary=" + boundary);
  }

  private static String quoted(String text) {
    String escaped =
        text.replace("\"", "%22").replace("\r", "%0D").replace("\n", "%0A").replace("\\", "%5C");
    return '"' + escaped + '"';
  }
}
