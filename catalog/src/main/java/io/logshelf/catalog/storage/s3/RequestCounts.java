package io.logshelf.catalog.storage.s3;

import io.logshelf.catalog.storage.RequestListener;
import io.logshelf.catalog.storage.RequestListener.Outcome;
import java.util.List;
import software.amazon.awssdk.core.metrics.CoreMetric;
import software.amazon.awssdk.http.HttpMetric;
import software.amazon.awssdk.metrics.MetricCollection;
import software.amazon.awssdk.metrics.MetricPublisher;

/** Reports each attempt of a call, since each is a request on the bill. */
record RequestCounts(RequestListener listener) implements MetricPublisher {
  @Override
  public void publish(MetricCollection call) {
    for (String operation : call.metricValues(CoreMetric.OPERATION_NAME)) {
      call.childrenWithName("ApiCallAttempt")
          .forEach(attempt -> listener.requested(operation, outcomeOf(attempt)));
    }
  }

  private static Outcome outcomeOf(MetricCollection attempt) {
    List<Integer> status = attempt.metricValues(HttpMetric.HTTP_STATUS_CODE);
    return switch (status.isEmpty() ? 0 : status.get(0)) {
      case 200, 204, 206 -> Outcome.OK;
      case 401, 403 -> Outcome.DENIED;
      case 404 -> Outcome.ABSENT;
      case 409, 412 -> Outcome.CONFLICT;
      case 429, 503 -> Outcome.THROTTLED;
      default -> Outcome.FAILED;
    };
  }

  @Override
  public void close() {}
}
