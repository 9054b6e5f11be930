package runtime;

import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.TimeUnit;

/** Reads a whole body by a deadline. HttpClient's own timeout ends when the headers arrive. */
final class TimedBody implements BodySubscriber<Object> {
  private final BodySubscriber<byte[]> bytes = BodySubscribers.ofByteArray();
  private final CompletableFuture<Object> body =
      bytes.getBody().toCompletableFuture().thenApply(content -> content);
  private final long deadline;

  TimedBody(long deadline) {
    this.deadline = deadline;
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    bytes.onSubscribe(subscription);
    body.orTimeout(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
        .exceptionally(
            failure -> {
              subscription.cancel();
              return null;
            });
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    bytes.onNext(buffers);
  }

  @Override
  public void onError(Throwable failure) {
    bytes.onError(failure);
  }

  @Override
  public void onComplete() {
    bytes.onComplete();
  }

  @Override
  public CompletionStage<Object> getBody() {
    return body;
  }
}
