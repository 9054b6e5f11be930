package runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;

/** The content of a file or of a binary body. It can be sent again, as a retry needs. */
public final class Upload {
  final BodyPublisher content;
  final String filename;
  final String mediaType;

  private Upload(BodyPublisher content, String filename, String mediaType) {
    this.content = content;
    this.filename = filename;
    this.mediaType = mediaType;
  }

  public static Upload of(byte[] content) {
    return new Upload(BodyPublishers.ofByteArray(content), null, null);
  }

  public static Upload of(String text) {
    return of(text.getBytes(UTF_8));
  }

  /** The file is read while it is sent, and gives the upload its name. */
  public static Upload of(Path file) {
    try {
      return new Upload(BodyPublishers.ofFile(file), file.getFileName().toString(), null);
    } catch (FileNotFoundException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  public Upload withFilename(String filename) {
    return new Upload(content, filename, mediaType);
  }

  /** For a part of a form. By default it has the spec's, or application/octet-stream. */
  public Upload withMediaType(String mediaType) {
    return new Upload(content, filename, Request.headerValue("Content-Type", mediaType));
  }
}
