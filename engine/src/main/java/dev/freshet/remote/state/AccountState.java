package dev.freshet.remote.state;

import dev.freshet.catalog.ObjectId;
import dev.freshet.remote.connection.AccountSession;
import dev.freshet.sql.tree.ObjectKind;
import java.util.List;
import java.util.Optional;

/**
 * What a role can see of some schemas of an account.
 *
 * @param seesAll whether the role is shown every object, so that one which is not listed is not
 *     there
 * @param streams those of the whole account, without their definitions, if they were asked for
 * @param gaps what could not be listed or read
 */
public record AccountState(
    AccountSession.Identity identity,
    boolean seesAll,
    List<LiveObject> objects,
    List<LiveObject> streams,
    List<Gap> gaps) {
  /**
   * Something that the account would not tell.
   *
   * @param subject an object, or the schema or database of a listing
   * @param kind that of the object, or of what was to be listed
   */
  public record Gap(ObjectId subject, ObjectKind kind, String message) {
    boolean isOfAllStreams() {
      return kind == ObjectKind.STREAM && subject.parts().isEmpty();
    }

    boolean hides(ObjectKind wanted, ObjectId id) {
      return kind == wanted
          && !isOfAllStreams()
          && (subject.parts().isEmpty() || id.isWithin(subject));
    }
  }

  public Optional<LiveObject> find(ObjectId id) {
    return objects.stream().filter(object -> object.id().equals(id)).findFirst();
  }

  Optional<Gap> gapOver(ObjectKind kind, ObjectId id) {
    return gaps.stream().filter(gap -> gap.hides(kind, id)).findFirst();
  }
}
