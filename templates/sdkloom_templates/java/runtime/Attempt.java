package runtime;

/**
 * The attempt that a token or a response belongs to.
 *
 * @param path The URL's path, percent-encoded, without the query.
 */
public record Attempt(String operation, String method, String path) {}
