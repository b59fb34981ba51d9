package dev.freshet.remote.state;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.freshet.catalog.ObjectId;
import dev.freshet.catalog.setting.Setting;
import dev.freshet.design.Design;
import dev.freshet.design.DesignObject;
import dev.freshet.design.FormerNames;
import dev.freshet.design.Settings;
import dev.freshet.diagnostic.LikelyCredentials;
import dev.freshet.diagnostic.Words;
import dev.freshet.export.output.DeployableDesign;
import dev.freshet.export.script.ColumnOrder;
import dev.freshet.export.script.Tokens;
import dev.freshet.sql.tree.Alteration;
import dev.freshet.sql.tree.Create;
import dev.freshet.sql.tree.Ddl;
import dev.freshet.sql.tree.ObjectKind;
import dev.freshet.sql.tree.Property;
import dev.freshet.verdict.Outcome;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How an account differs from a design, in meaning and not in spelling. */
public final class Drift {
  /** What the listings tell of an object, beside or instead of its definition. */
  private static final Map<Setting, String> LISTED =
      new TreeMap<>(
          Map.of(
              Setting.DATA_RETENTION_TIME_IN_DAYS, "retention_time",
              Setting.COMMENT, "comment",
              Setting.WAREHOUSE_SIZE, "size",
              Setting.AUTO_SUSPEND, "auto_suspend",
              Setting.AUTO_RESUME, "auto_resume",
              Setting.MIN_CLUSTER_COUNT, "min_cluster_count",
              Setting.MAX_CLUSTER_COUNT, "max_cluster_count"));

  private static final String EMPTY =
      "The design has no object, so nothing was compared. Check the folder's name, or import the"
          + " account's schemas into it.";

  private final DeployableDesign design;
  private final AccountState state;
  private final AccountDesign account;
  private final List<Match> matches = new ArrayList<>();
  private final Set<DesignObject> others;
  private final List<AccountDifference> differences = new ArrayList<>();

  /**
   * An object of the design that the account has, by this name or a former one.
   *
   * @param theirs the account's definition, unless that is unknown or means the same
   * @param differing the names of the parts that differ
   * @param listed the settings that differ, with the values of the account's listing
   */
  record Match(
      DesignObject ours,
      LiveObject live,
      @Nullable DesignObject theirs,
      Set<String> differing,
      Map<Setting, String> listed) {}

  public Drift(Design wanted, AccountState state) {
    this.design = new DeployableDesign(wanted);
    this.state = state;
    this.account = new AccountDesign(state);
    this.others = new LinkedHashSet<>(account.objects());
    design.objects().forEach(this::compare);
    others.removeIf(object -> wanted.find(object.id()).filter(DesignObject::standIn).isPresent());
    for (DesignObject other : others) {
      differences.add(
          new AccountDifference(
              AccountDifference.Kind.ONLY_IN_ACCOUNT,
              account.sourceOf(other).describe(),
              null,
              "It is only in the account.",
              List.of()));
    }
    for (LiveObject live : state.objects()) {
      if (live.kind().livesInSchema()
          && wanted.find(live.id()).isEmpty()
          && (live.sql().isEmpty() || account.whyUnreadable(live.id()).isPresent())) {
        differences.add(
            new AccountDifference(
                AccountDifference.Kind.ONLY_IN_ACCOUNT,
                live.describe(),
                null,
                "It is only in the account.",
                List.of()));
      }
    }
  }

  private void compare(DesignObject ours) {
    Optional<DesignObject> theirs =
        account
            .find(ours, ours.id())
            .or(() ->
                FormerNames.of(design.design()).of(ours).stream()
                    .filter(id -> !design.has(id))
                    .flatMap(id -> account.find(ours, id).stream())
                    .findFirst());
    theirs.ifPresent(others::remove);
    ObjectId name = new ObjectId(ours.id().family(), ours.id().parts(), "");
    Optional<String> hidden =
        account
            .whyUnreadable(name)
            .or(() -> state.gapOver(ours.kind(), name).map(AccountState.Gap::message));
    Optional<LiveObject> live =
        theirs
            .map(account::sourceOf)
            .or(() ->
                state.find(name).filter(_ -> hidden.isPresent() || !ours.kind().livesInSchema()));
    if (theirs.isEmpty() && live.filter(LiveObject::isStale).isPresent()) {
      compare(ours, live.get(), null);
    } else if (theirs.isEmpty() && hidden.isPresent()) {
      add(AccountDifference.Kind.UNSEEN, ours, hidden.get(), List.of());
      live.ifPresent(found -> matches.add(new Match(ours, found, null, Set.of(), Map.of())));
    } else if (live.isPresent()) {
      compare(ours, live.get(), theirs.orElse(null));
    } else if (state.seesAll()) {
      add(AccountDifference.Kind.MISSING, ours, "The account does not have it.", List.of());
    } else {
      add(
          AccountDifference.Kind.UNSEEN,
          ours,
          "The role " + state.identity().role() + " is not shown it. It may be there all the same.",
          List.of());
    }
  }

  private void compare(DesignObject ours, LiveObject live, @Nullable DesignObject theirs) {
    List<AccountDifference.Detail> details =
        new ArrayList<>(theirs == null ? List.of() : detailsOf(ours, theirs));
    Map<Setting, String> listed = new TreeMap<>();
    LISTED.forEach((setting, column) -> {
      String stated = statedFor(ours, setting);
      if (stated != null
          && live.shown().cells().containsKey(column)
          && (theirs == null || setting == Setting.DATA_RETENTION_TIME_IN_DAYS)) {
        String actual = SettingMeaning.plain(setting, live.shown().text(column));
        if (!actual.equals(SettingMeaning.plain(setting, stated))) {
          details.add(new AccountDifference.Detail(setting.name(), stated, actual));
          listed.put(setting, actual);
        }
      }
    });
    matches.add(
        new Match(
            ours,
            live,
            details.isEmpty() ? null : theirs,
            details.stream().map(AccountDifference.Detail::part).collect(toSet()),
            listed));
    if (design.hasOwnState(ours) && design.resumes().contains(ours) != live.isStarted()) {
      details.add(
          new AccountDifference.Detail(
              "state",
              live.isStarted() ? "suspended" : "started",
              live.isStarted() ? "started" : "suspended"));
    }
    if (live.isStale()) {
      details.add(AccountDifference.STALE);
    } else if (live.isHalted() && !isHalted(ours)) {
      details.add(
          new AccountDifference.Detail(
              "state", "running", ours.kind() == ObjectKind.PIPE ? "paused" : "suspended"));
    }
    if (!ours.scope().role().equals(Settings.DEFAULT_ROLE)
        && !live.owner().isEmpty()
        && !live.owner().equals(ours.scope().role())) {
      details.add(new AccountDifference.Detail("owner", ours.scope().role(), live.owner()));
    }
    if (!details.isEmpty()) {
      add(AccountDifference.Kind.CHANGED, ours, "It differs.", details);
    }
  }

  /** What the design's CREATE, or the last of its ALTERs, gives a setting. */
  private @Nullable String statedFor(DesignObject ours, Setting setting) {
    return altersOf(ours).reversed().stream()
        .flatMap(alter ->
            alter instanceof Alteration.SetProperties(List<Property> set)
                ? set.stream()
                : Stream.empty())
        .filter(property -> property.name().text().equals(setting.name()))
        .map(property -> property.value().text())
        .findFirst()
        .or(() -> ours.property(setting))
        .orElse(null);
  }

  private boolean isHalted(DesignObject ours) {
    return design.design().isSuspended(ours.id())
        || Boolean.parseBoolean(statedFor(ours, Setting.PIPE_EXECUTION_PAUSED))
        || altersOf(ours).stream().anyMatch(Alteration.Suspend.class::isInstance);
  }

  /** A star gives a view the order of its table's columns, which may differ without harm. */
  private boolean orderMatters(DesignObject ours) {
    return switch (ours.definition()) {
      case Create.Table _ when ours.kind() == ObjectKind.TABLE ->
          ColumnOrder.of(design.design()).matters(ours.id());
      case Create.View view when !view.columns().isEmpty() -> true;
      case Create.Table table
          when ours.kind() == ObjectKind.DYNAMIC_TABLE && !table.columns().isEmpty() ->
          true;
      default ->
          ours.body()
              .filter(query -> Tokens.of(query.span()).stream().noneMatch(token -> token.is("*")))
              .isPresent();
    };
  }

  private List<AccountDifference.Detail> detailsOf(DesignObject ours, DesignObject theirs) {
    Meaning.Columns stated = Meaning.Columns.statedBy(ours);
    boolean ordered = orderMatters(ours);
    SequencedMap<String, Meaning.Part> wanted =
        Meaning.of(design.design(), ours, altersOf(ours), stated, ordered);
    SequencedMap<String, Meaning.Part> actual =
        Meaning.of(account.design(), theirs, List.of(), stated, ordered);
    // The columns of a query over a stand-in, or of a table that its tasks reshape, are not the
    // design's to say.
    boolean knowsColumns =
        (stated == Meaning.Columns.ALL || !readsGuesses(ours))
            && !ColumnOrder.of(design.design()).changesAsItRuns(ours);
    List<AccountDifference.Detail> details = new ArrayList<>();
    if (!ours.id().parts().equals(theirs.id().parts())) {
      details.add(
          new AccountDifference.Detail("name", ours.id().toString(), theirs.id().toString()));
    }
    for (String part : Sets.union(wanted.keySet(), actual.keySet())) {
      Optional<Meaning.Part> one = Optional.ofNullable(wanted.get(part));
      Optional<Meaning.Part> other = Optional.ofNullable(actual.get(part));
      boolean isOfColumns = part.startsWith("column ") || part.equals("order of columns");
      if (!one.map(Meaning.Part::essence).equals(other.map(Meaning.Part::essence))
          && (knowsColumns
              || !isOfColumns
              || (stated == Meaning.Columns.ALL && one.isPresent() && part.startsWith("column ")))
          && !(one.isEmpty() && mayGoUnsaid(part, ours))
          && !(one.isPresent()
              && other.isPresent()
              && differOnlyInBlanks(one.get(), other.get()))) {
        details.add(
            new AccountDifference.Detail(
                part,
                one.map(Meaning.Part::text).map(LikelyCredentials::hide).orElse(null),
                other.map(Meaning.Part::text).map(LikelyCredentials::hide).orElse(null)));
      }
    }
    return details;
  }

  /** The design cannot say what a credential is, while it has the blank that an import left. */
  private boolean differOnlyInBlanks(Meaning.Part ours, Meaning.Part theirs) {
    String mark = LikelyCredentials.blank("credential");
    String text = ours.text();
    for (String variable : design.design().settings().madeUp()) {
      text = text.replace(LikelyCredentials.blank(variable), mark);
    }
    return text.contains(mark)
        && ours.essenceOf(LikelyCredentials.replace(text, (_, _) -> mark))
            .equals(theirs.essenceOf(LikelyCredentials.replace(theirs.text(), (_, _) -> mark)));
  }

  /** Snowflake chooses a refresh mode, and a copy takes the settings that its model had then. */
  private static boolean mayGoUnsaid(String part, DesignObject ours) {
    boolean isCopy =
        ours.definition() instanceof Create.Clone
            || (ours.definition() instanceof Create.Table table && table.like() != null);
    return part.equals(Setting.REFRESH_MODE.name())
        || (isCopy && (part.equals(Meaning.CLUSTERING) || Setting.named(part).isPresent()));
  }

  private boolean readsGuesses(DesignObject object) {
    return design.needs(List.of(object.id())).stream()
        .anyMatch(id ->
            id.family() == ObjectKind.TABLE
                && !design.has(id)
                && design.design().graph().containsVertex(id));
  }

  private List<Alteration> altersOf(DesignObject object) {
    return design.steps().stream()
        .flatMap(step ->
            step.statement() instanceof Ddl.Alter alter
                    && step.scope().resolve(alter.target()).equals(object.id())
                ? alter.alterations().stream()
                : Stream.empty())
        .toList();
  }

  private void add(
      AccountDifference.Kind kind,
      DesignObject ours,
      String message,
      List<AccountDifference.Detail> details) {
    differences.add(
        new AccountDifference(
            kind,
            DeployableDesign.describe(ours),
            design.design().inFile(ours.span()).firstLine(),
            message,
            details));
  }

  public List<AccountDifference> differences() {
    return List.copyOf(differences);
  }

  /** Failed if something differs, and inconclusive if only the role's blind spots are left. */
  public Outcome outcome() {
    return unlessEmpty(outcomeOf(differences));
  }

  /** The same, whatever else the account has beside the design. */
  public Outcome outcomeOfDesign() {
    return unlessEmpty(outcomeOf(ofDesign()));
  }

  private Outcome unlessEmpty(Outcome outcome) {
    return outcome == Outcome.PASSED && isEmpty() ? Outcome.INCONCLUSIVE : outcome;
  }

  private boolean isEmpty() {
    return design.design().objects().stream().allMatch(DesignObject::standIn);
  }

  /** What a deployment has left to be done by hand, or could not see. */
  public List<String> unsettled() {
    return isEmpty()
        ? List.of(EMPTY)
        : ofDesign().stream().map(AccountDifference::unsettled).toList();
  }

  private List<AccountDifference> ofDesign() {
    return differences.stream()
        .filter(each -> each.kind() != AccountDifference.Kind.ONLY_IN_ACCOUNT)
        .toList();
  }

  private static Outcome outcomeOf(List<AccountDifference> some) {
    return some.isEmpty()
        ? Outcome.PASSED
        : some.stream().allMatch(each -> each.kind() == AccountDifference.Kind.UNSEEN)
            ? Outcome.INCONCLUSIVE
            : Outcome.FAILED;
  }

  /** A sentence or two on the whole. */
  public String summary() {
    if (isEmpty() && differences.isEmpty()) {
      return EMPTY;
    }
    long unseen =
        differences.stream().filter(each -> each.kind() == AccountDifference.Kind.UNSEEN).count();
    long differing = differences.size() - unseen;
    return (differing == 0
            ? "Nothing " + (unseen == 0 ? "" : "that the role can see ") + "differs."
            : Words.count(differing, "object") + (differing == 1 ? " differs." : " differ."))
        + (unseen == 0
            ? ""
            : " "
                + Words.count(unseen, "object")
                + " could not be compared. A role that owns them can tell.");
  }

  public AccountState state() {
    return state;
  }

  DeployableDesign design() {
    return design;
  }

  AccountDesign account() {
    return account;
  }

  List<Match> matches() {
    return matches;
  }

  /** The account's objects that the design does not have. */
  Set<DesignObject> others() {
    return others;
  }
}
