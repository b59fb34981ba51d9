package dev.freshet.check.pitfall;

import dev.freshet.check.model.Pipeline;
import dev.freshet.check.report.Report;
import java.util.List;
import java.util.function.BiConsumer;

/** The list of all that is looked for in a pipeline's text. */
public final class Pitfalls {
  /** A cause stands before its consequences, which keep quiet if it was reported. */
  public static final List<BiConsumer<Pipeline, Report>> ALL =
      List.of(
          NamePitfalls::undefinedObject,
          NamePitfalls::sessionVariable,
          NamePitfalls::whenTestsNoStream,
          ScriptPitfalls::createdTooLate,
          ScriptPitfalls::streamReplaced,
          ScriptPitfalls::firstRowsMissed,
          ScriptPitfalls::leftSuspended,
          ScriptPitfalls::orphanedTask,
          ScriptPitfalls::uncommittedEdit,
          GraphPitfalls::illegalGraph,
          GraphPitfalls::unorderedTasks,
          GraphPitfalls::overlapRace,
          GraphPitfalls::silentFailure,
          ConditionPitfalls::whenNotConsumed,
          ConditionPitfalls::whenSkipsStream,
          ConditionPitfalls::idleCost,
          ConsumerPitfalls::sharedStream,
          ConsumerPitfalls::neverConsumed,
          ConsumerPitfalls::consumedTooSeldom,
          SourcePitfalls::sourceReplaced,
          SourcePitfalls::sourceReloaded,
          SourcePitfalls::updatesMissed,
          StagingPitfalls::scratchCopy,
          StagingPitfalls::copyThenDelete,
          StagingPitfalls::timeWindow,
          TransactionPitfalls::ddlInTransaction,
          TransactionPitfalls::streamReadTwice,
          TransactionPitfalls::swallowedError,
          TransactionPitfalls::notAtomic,
          ChangePitfalls::impossibleAction,
          ChangePitfalls::bothUpdateHalves,
          ChangePitfalls::starFromStream,
          ChangePitfalls::actionIgnored,
          ChangePitfalls::deleteInserted,
          DataPitfalls::rowsLeftOut,
          DataPitfalls::mergeKeys,
          DataPitfalls::fragileCast,
          NarrowTargets::find,
          SchedulePitfalls::clockChange,
          SchedulePitfalls::cronEveryMinute,
          SchedulePitfalls::dailyInterval,
          SchedulePitfalls::cronZone,
          TablePitfalls::starViewOutgrown,
          TablePitfalls::baseTableReplaced,
          TablePitfalls::errorsUnread,
          PipePitfalls::stageReplaced,
          PipePitfalls::replacedPipeRefreshed,
          IngestPitfalls::loadedTwice,
          IngestPitfalls::badRowsPurged,
          IngestPitfalls::neverRefreshed);

  private Pitfalls() {}
}
