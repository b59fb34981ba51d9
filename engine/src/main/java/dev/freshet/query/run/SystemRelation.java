package dev.freshet.query.run;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A view or a table function that the account itself provides.
 *
 * @param rows asked only when a statement runs, and not when it is only bound
 * @param unconfirmedName its name, if Snowflake's may have columns that this one lacks
 */
public record SystemRelation(
    List<Result.Heading> columns,
    Supplier<List<@Nullable Object[]>> rows,
    @Nullable String unconfirmedName) {
  public static SystemRelation of(Result result) {
    return new SystemRelation(result.columns(), result::rows, null);
  }
}
