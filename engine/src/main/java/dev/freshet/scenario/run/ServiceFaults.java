package dev.freshet.scenario.run;

import dev.freshet.account.dynamic.RefreshFaults;
import dev.freshet.catalog.CatalogObject;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.scenario.context.RunContext;
import dev.freshet.scenario.model.Fault;
import dev.freshet.store.RunEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Injects the faults that hit the refresh of a dynamic table, or the load of a pipe. */
final class ServiceFaults implements RefreshFaults {
  private final RunContext runContext;
  private final Consumer<Fault> hit;
  private final List<Waiting> waiting = new ArrayList<>();

  private record Waiting(Fault.OfService fault, String name) {}

  ServiceFaults(RunContext runContext, Consumer<Fault> hit) {
    this.runContext = runContext;
    this.hit = hit;
  }

  void arm(Fault.OfService fault) {
    List<String> name =
        runContext.fullName(fault.kind().victim(), fault, fault.kind().key(), fault.object());
    waiting.add(new Waiting(fault, RunContext.sql(name)));
    runContext.account().dynamicTables().interfere(this);
    runContext.account().ingestion().interfere(this::failsToLoad);
  }

  /** The faults that have not hit. */
  List<Fault.OfService> missed() {
    return waiting.stream().map(Waiting::fault).toList();
  }

  @Override
  public void refreshStarts(CatalogObject table) {
    String message = "Error injected by the scenario in a refresh";
    if (strikes(Fault.Service.REFRESH_ERROR, table, message)) {
      throw ErrorCode.EXECUTION.error(message + ".");
    }
  }

  @Override
  public boolean reinitializes(CatalogObject table) {
    return strikes(Fault.Service.REBUILD, table, "Rebuilt: the refresh replaces every row");
  }

  private boolean failsToLoad(CatalogObject pipe) {
    return strikes(Fault.Service.LOAD_ERROR, pipe, "A load failed, and will be tried again");
  }

  private boolean strikes(Fault.Service kind, CatalogObject object, String message) {
    long now = runContext.clock().now();
    for (int i = 0; i < waiting.size(); i++) {
      Fault.OfService fault = waiting.get(i).fault();
      if (fault.kind() == kind
          && runContext.timeOf(fault.at()) <= now
          && now < runContext.settlesAt()
          && waiting.get(i).name().equals(object.fullName())) {
        waiting.remove(i);
        runContext.record(RunEvent.Kind.FAULT, now, now, fault, object.fullName(), message);
        hit.accept(fault);
        return true;
      }
    }
    return false;
  }
}
