package runtime;

/**
 * One server-sent event.
 *
 * @param event It is {@code message} if the server named none.
 * @param id The last id that the stream gave, or the empty string.
 */
public record ServerEvent<T>(String event, String id, T data) {}
