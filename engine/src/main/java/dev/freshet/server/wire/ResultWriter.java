package dev.freshet.server.wire;

import com.google.common.primitives.Longs;
import dev.freshet.catalog.NameContext;
import dev.freshet.query.run.Result;
import dev.freshet.value.SqlType;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes a statement's result in the JSON format. Arrow is not offered. */
final class ResultWriter {

  private static final Result.Heading BIND = new Result.Heading("", SqlType.TEXT);
  private static final Map<String, String> STATS =
      Map.of(
          "number of rows inserted",
          "numRowsInserted",
          "number of rows updated",
          "numRowsUpdated",
          "number of rows deleted",
          "numRowsDeleted",
          "number of multi-joined rows updated",
          "numDmlDuplicates");

  private ResultWriter() {}

  static void write(Reply.Rows reply, JsonGenerator out) {
    Result result = reply.result();
    NameContext names = reply.session().names();
    out.writeStringProperty("queryId", reply.id())
        .writeStringProperty("queryResultFormat", "json")
        .writeNumberProperty("version", 1)
        .writeNumberProperty("statementTypeId", reply.type().id())
        .writeNumberProperty("total", result.rows().size())
        .writeNumberProperty("returned", result.rows().size())
        .writeNumberProperty("numberOfBinds", reply.binds())
        .writeBooleanProperty("arrayBindSupported", reply.type() == StatementType.INSERT)
        .writeStringProperty("finalDatabaseName", names.database())
        .writeStringProperty("finalSchemaName", names.schema())
        .writeStringProperty("finalWarehouseName", reply.session().warehouse())
        .writeStringProperty("finalRoleName", names.role());
    parameters(reply.session(), out);
    columns("rowtype", result.columns(), out);
    if (result.rows().isEmpty()) {
      columns("metaDataOfBinds", Collections.nCopies(reply.binds(), BIND), out);
    } else if (reply.type().countsRows()) {
      stats(result, out);
    }
    out.writeArrayPropertyStart("rowset");
    for (@Nullable Object[] row : result.rows()) {
      out.writeStartArray();
      for (int i = 0; i < result.columns().size(); i++) {
        Object value = row[i];
        out.writeString(
            value == null
                ? null
                : Cells.text(value, result.columns().get(i).type(), reply.session().zone()));
      }
      out.writeEndArray();
    }
    out.writeEndArray();
  }

  private static void stats(Result counts, JsonGenerator out) {
    out.writeObjectPropertyStart("stats");
    for (int i = 0; i < counts.columns().size(); i++) {
      String key = STATS.get(counts.columns().get(i).name());
      if (key != null) {
        out.writeNumberProperty(key, counts.valueAt(0, i).asLong(key));
      }
    }
    out.writeEndObject();
  }

  private static void columns(String key, List<Result.Heading> columns, JsonGenerator out) {
    out.writeArrayPropertyStart(key);
    for (Result.Heading column : columns) {
      SqlType type = column.type().kind() == SqlType.Kind.NULL ? SqlType.TEXT : column.type();
      boolean hasLength = type.kind() == SqlType.Kind.TEXT || type.kind() == SqlType.Kind.BINARY;
      boolean hasScale = type.kind() == SqlType.Kind.NUMBER || type.hasTimeOfDay();
      out.writeStartObject()
          .writeStringProperty("name", column.name())
          .writeStringProperty("type", type.internalName().toLowerCase(Locale.ROOT))
          .writeBooleanProperty("nullable", true)
          .writeStringProperty("database", "")
          .writeStringProperty("schema", "")
          .writeStringProperty("table", "")
          .writeNullProperty("collation");
      numberIf(hasScale, "precision", type.precision(), out);
      numberIf(hasScale, "scale", type.scale(), out);
      numberIf(hasLength, "length", type.precision(), out);
      numberIf(hasLength, "byteLength", type.byteLength(), out);
      out.writeEndObject();
    }
    out.writeEndArray();
  }

  private static void numberIf(boolean applies, String key, long number, JsonGenerator out) {
    if (applies) {
      out.writeNumberProperty(key, number);
    } else {
      out.writeNullProperty(key);
    }
  }

  /** Drivers want each value in its own type. */
  static void parameters(SessionStatus session, JsonGenerator out) {
    out.writeArrayPropertyStart("parameters");
    session
        .parameters()
        .forEach((name, value) -> {
          out.writeStartObject().writeStringProperty("name", name).writeName("value");
          Long number = Longs.tryParse(value);
          if (number != null) {
            out.writeNumber(number);
          } else if (value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false")) {
            out.writeBoolean(Boolean.parseBoolean(value));
          } else {
            out.writeString(value);
          }
          out.writeEndObject();
        });
    out.writeEndArray();
  }
}
