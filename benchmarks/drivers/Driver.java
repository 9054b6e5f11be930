// SPDX-License-Identifier: Apache-2.0

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;
import java.util.concurrent.Callable;
import org.openapitools.client.ApiClient;
import ours.execution.ExecutionClient;
import ours.execution.TIRunContext;
import ours.nesting.Tree;

/** The Java side of benchmarks/clients.py, which describes the arguments. */
public class Driver {
  static Callable<String> prepare(String work, String given) {
    return switch (work) {
      case "sdkloom" -> () -> TIRunContext.CODEC.encode(TIRunContext.CODEC.decode(given));
      case "tree" -> () -> Tree.CODEC.encode(Tree.CODEC.decode(given));
      case "openapi-generator" -> {
        var mapper = ApiClient.createDefaultObjectMapper();
        var model = org.openapitools.client.model.TIRunContext.class;
        yield () -> mapper.writeValueAsString(mapper.readValue(given, model));
      }
      case "calls" -> {
        var client = ExecutionClient.builder().baseUrl(given).token("token").build();
        yield () -> client.variables().getVariable("key").value();
      }
      case "bare" -> {
        var http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        var mapper = new ObjectMapper();
        yield () -> {
          var request =
              HttpRequest.newBuilder(URI.create(given + "/variables/key"))
                  .header("Authorization", "Bearer token")
                  .header("Airflow-API-Version", "2026-12-01");
          byte[] body = http.send(request.build(), BodyHandlers.ofByteArray()).body();
          return mapper.readTree(body).get("value").asText();
        };
      }
      default -> throw new IllegalArgumentException(work);
    };
  }

  static String repeat(Callable<String> step, int times) throws Exception {
    String result = "";
    for (int done = 0; done < times; done++) {
      result = step.call();
    }
    return result;
  }

  public static void main(String[] args) throws Exception {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    var step = prepare(args[0], args[1]);
    repeat(step, Integer.parseInt(args[2]));
    long usage = system.getProcessCpuTime();
    long start = System.nanoTime();
    String result = repeat(step, Integer.parseInt(args[3]));
    double wall = (System.nanoTime() - start) / 1e9;
    double cpu = (system.getProcessCpuTime() - usage) / 1e9;
    var report = Map.of("wall", wall, "cpu", cpu, "result", result);
    System.out.println(new ObjectMapper().writeValueAsString(report));
  }
}
