package dev.freshet.export;

import dev.freshet.design.Design;
import dev.freshet.diagnostic.InputException;
import dev.freshet.export.migration.Bystander;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to export.
 *
 * @param from the design that is live, which a migration needs
 * @param allowLoss whether to write statements that lose rows or offsets
 * @param present the names of the files in the folder that the export will be added to
 * @param bystanders what else in the account a migration can harm
 */
public record ExportRequest(
    Design design,
    @Nullable Design from,
    boolean allowLoss,
    List<String> present,
    List<Bystander> bystanders) {
  public ExportRequest(Design design, @Nullable Design from, boolean allowLoss) {
    this(design, from, allowLoss, List.of(), List.of());
  }

  public ExportRequest into(ExportDestination destination) {
    return new ExportRequest(design, from, allowLoss, destination.present(), bystanders);
  }

  /** The design that is running before the export is. */
  public Design live() {
    return from == null ? design : from;
  }

  Design requireFrom() {
    if (from == null) {
      throw new InputException(
          "A migration needs the design that is live: give --from, --from-git, --from-run or"
              + " --from-account.");
    }
    return from;
  }
}
