import java.util.jar.JarFile;

/** Links every class of a jar, so that a missing dependency shows. */
public class LoadAll {
  public static void main(String[] args) throws Exception {
    try (var jar = new JarFile(args[0])) {
      for (var entry : jar.stream().toList()) {
        var path = entry.getName();
        if (path.endsWith(".class") && !path.contains("-")) {
          var name = path.substring(0, path.lastIndexOf('.')).replace('/', '.');
          Class.forName(name, false, ClassLoader.getSystemClassLoader()).getDeclaredMethods();
        }
      }
    }
  }
}
