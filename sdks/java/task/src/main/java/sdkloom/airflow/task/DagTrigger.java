// SPDX-License-Identifier: Apache-2.0

package sdkloom.airflow.task;

import com.fasterxml.jackson.databind.JsonNode;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import sdkloom.airflow.runtime.Codecs;
import sdkloom.airflow.runtime.Json;
import sdkloom.airflow.runtime.Nullable;
import sdkloom.airflow.runtime.OptNull;
import sdkloom.airflow.supervisor.DagResult;
import sdkloom.airflow.supervisor.DagRunState;
import sdkloom.airflow.supervisor.ErrorType;
import sdkloom.airflow.supervisor.GetDag;
import sdkloom.airflow.supervisor.TriggerDagRun;

/**
 * Starts a run of another Dag, by the rules of Airflow's TriggerDagRunOperator. Nothing is
 * templated. It is the handler of a whole trigger task, and {@link #start} is its first step alone.
 */
public final class DagTrigger implements Handler {
  /** A run that is already there is a result, so that the task can decide what it means. */
  public record Started(String runId, boolean alreadyExisted) {}

  static final String LINK_KEY = "_link_TriggerDagRunLink";
  private static final Pattern TEMPLATE = Pattern.compile("\\{[{%#]");
  private static final String ALPHANUMERIC =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

  final String dagId;
  String runId;
  OptNull<OffsetDateTime> logicalDate = OptNull.absent();
  Map<String, JsonNode> conf;
  boolean skipsExisting;
  boolean waits;
  private OffsetDateTime runAfter;
  private String note;
  private boolean resets;
  private boolean failsWhenPaused;
  private boolean defers = Settings.isOn("OPERATORS__DEFAULT_DEFERRABLE");
  private Duration pokeInterval = Duration.ofSeconds(60);
  private List<DagRunState> allowedStates = List.of(DagRunState.SUCCESS);
  private List<DagRunState> failedStates = List.of(DagRunState.FAILED);

  private DagTrigger(String dagId) {
    this.dagId = literal(dagId);
  }

  public static DagTrigger of(String dagId) {
    return new DagTrigger(dagId);
  }

  /** By default it is made from the dates, as Airflow does. */
  public DagTrigger runId(String runId) {
    this.runId = literal(runId);
    return this;
  }

  /** Null gives a run with no logical date. Unset, it is now, unless {@link #runAfter} is set. */
  public DagTrigger logicalDate(@Nullable OffsetDateTime date) {
    logicalDate = OptNull.of(date == null ? null : Outcomes.asPythonHoldsIt(date));
    return this;
  }

  public DagTrigger runAfter(OffsetDateTime date) {
    runAfter = Outcomes.asPythonHoldsIt(date);
    return this;
  }

  public DagTrigger conf(Map<String, ?> conf) {
    this.conf = Codecs.map(Codecs.JSON).fromTree(Json.of(conf));
    return this;
  }

  public DagTrigger note(String note) {
    this.note = note;
    return this;
  }

  /** Clears a run that is already there, which keeps its old conf. */
  public DagTrigger resetDagRun(boolean resets) {
    this.resets = resets;
    return this;
  }

  /** Otherwise a run that is already there fails the task, with no retry. */
  public DagTrigger skipWhenAlreadyExists(boolean skips) {
    skipsExisting = skips;
    return this;
  }

  public DagTrigger failWhenDagIsPaused(boolean fails) {
    failsWhenPaused = fails;
    return this;
  }

  public DagTrigger waitForCompletion(boolean waits) {
    this.waits = waits;
    return this;
  }

  /** Waits in the triggerer rather than by polling. The default is Airflow's own setting. */
  public DagTrigger deferrable(boolean defers) {
    this.defers = defers;
    return this;
  }

  /** It is a minute by default. */
  public DagTrigger pokeInterval(Duration interval) {
    if (interval.isNegative()) {
      throw new IllegalArgumentException("the poke interval cannot be negative");
    }
    pokeInterval = interval;
    return this;
  }

  /** The states that end the wait well. None, like the default, means success. */
  public DagTrigger allowedStates(DagRunState... states) {
    allowedStates = states.length == 0 ? List.of(DagRunState.SUCCESS) : known(states);
    return this;
  }

  /** The states that fail the task. The default is failed. */
  public DagTrigger failedStates(DagRunState... states) {
    failedStates = known(states);
    return this;
  }

  /** After a deferral the handler runs again from its start, and this call then only ends it. */
  @Override
  public Object run(Task task) throws InterruptedException {
    var wait = new DagRunWait(task, dagId, allowedStates, failedStates, pokeInterval);
    if (task.isResumed()) {
      wait.resume();
      return null;
    }
    Started run = start(task);
    if (run.alreadyExisted()) {
      String reason = "the run " + run.runId() + " of " + dagId + " already exists";
      throw skipsExisting ? new SkipTask(reason) : new FailWithoutRetry(reason);
    }
    task.setXCom("trigger_run_id", run.runId());
    if (waits && defers) {
      throw wait.deferral(run.runId());
    }
    if (waits) {
      wait.poll(run.runId());
    }
    return null;
  }

  /** Creates or resets the run, and does not wait for it. */
  public Started start(Task task) {
    if (failsWhenPaused) {
      GetDag request = GetDag.builder().dagId(dagId).build();
      if (task.supervisor.ask(GetDag.CODEC, request, DagResult.CODEC).isPaused()) {
        throw new IllegalStateException("the Dag " + dagId + " is paused");
      }
    }
    OffsetDateTime date =
        logicalDate.isPresent() || runAfter != null ? logicalDate.orElse(null) : Outcomes.now();
    String id = runId == null ? runIdFor(date) : runId;
    String base = Settings.text("API__BASE_URL").replaceFirst("/+$", "");
    task.setXCom(LINK_KEY, base + "/dags/" + dagId + "/runs/" + id);
    var request = TriggerDagRun.builder().dagId(dagId).runId(id).logicalDate(date);
    request.conf(conf).note(note).resetDagRun(resets);
    if (runAfter != null) {
      request.runAfter(runAfter);
    }
    var reply =
        task.supervisor.find(
            TriggerDagRun.CODEC, request.build(), Codecs.JSON, ErrorType.DAGRUN_ALREADY_EXISTS);
    return new Started(id, reply.isEmpty());
  }

  private String runIdFor(OffsetDateTime date) {
    OffsetDateTime moment = runAfter != null ? runAfter : date != null ? date : Outcomes.now();
    var id = new StringBuilder("manual__").append(pythonText(moment));
    if (date == null) {
      id.append('_');
      new SecureRandom()
          .ints(8, 0, ALPHANUMERIC.length())
          .forEach(i -> id.append(ALPHANUMERIC.charAt(i)));
    }
    return id.toString();
  }

  /** As Python's {@code isoformat} spells it. */
  static String pythonText(OffsetDateTime moment) {
    String fraction = moment.getNano() == 0 ? "" : ".SSSSSS";
    return DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss" + fraction + "xxx").format(moment);
  }

  private static String literal(String id) {
    if (id.isEmpty() || TEMPLATE.matcher(id).find()) {
      throw new IllegalArgumentException(
          "\"" + id + "\" is empty or a template, and none is rendered");
    }
    return id;
  }

  private static List<DagRunState> known(DagRunState... states) {
    for (DagRunState state : states) {
      if (!state.isKnown()) {
        throw new IllegalArgumentException("a Dag run is never " + state.value());
      }
    }
    return List.of(states);
  }
}
