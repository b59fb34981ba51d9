package dev.freshet.importing.standin;

import dev.freshet.catalog.ObjectId;
import dev.freshet.value.SqlType;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The columns of the TPC-H tables in Snowflake's sample database, which many lessons read. */
final class SampleData {
  static final String DATABASE = "SNOWFLAKE_SAMPLE_DATA";

  private static final Map<String, String> TABLES =
      Map.of(
          "REGION", "R_REGIONKEY R_NAME R_COMMENT",
          "NATION", "N_NATIONKEY N_NAME N_REGIONKEY N_COMMENT",
          "SUPPLIER", "S_SUPPKEY S_NAME S_ADDRESS S_NATIONKEY S_PHONE S_ACCTBAL S_COMMENT",
          "CUSTOMER",
              "C_CUSTKEY C_NAME C_ADDRESS C_NATIONKEY C_PHONE C_ACCTBAL C_MKTSEGMENT C_COMMENT",
          "PART",
              "P_PARTKEY P_NAME P_MFGR P_BRAND P_TYPE P_SIZE P_CONTAINER P_RETAILPRICE P_COMMENT",
          "PARTSUPP", "PS_PARTKEY PS_SUPPKEY PS_AVAILQTY PS_SUPPLYCOST PS_COMMENT",
          "ORDERS",
              "O_ORDERKEY O_CUSTKEY O_ORDERSTATUS O_TOTALPRICE O_ORDERDATE O_ORDERPRIORITY O_CLERK"
                  + " O_SHIPPRIORITY O_COMMENT",
          "LINEITEM",
              "L_ORDERKEY L_PARTKEY L_SUPPKEY L_LINENUMBER L_QUANTITY L_EXTENDEDPRICE L_DISCOUNT"
                  + " L_TAX L_RETURNFLAG L_LINESTATUS L_SHIPDATE L_COMMITDATE L_RECEIPTDATE"
                  + " L_SHIPINSTRUCT L_SHIPMODE L_COMMENT");

  private SampleData() {}

  /** None, if it is another table. */
  static List<TableSketch.Position> columnsOf(ObjectId table) {
    String names = TABLES.get(table.name());
    if (names == null
        || !table.parts().getFirst().equals(DATABASE)
        || !table.parts().get(1).startsWith("TPCH")) {
      return List.of();
    }
    return Stream.of(names.split(" ", -1))
        .map(name -> new TableSketch.Position(name, typeOf(name)))
        .toList();
  }

  private static SqlType typeOf(String column) {
    if (column.matches(".*(KEY|SIZE|QTY|NUMBER|SHIPPRIORITY)")) {
      return SqlType.INTEGER;
    } else if (column.matches(".*(BAL|PRICE|COST|QUANTITY|DISCOUNT|TAX)")) {
      return SqlType.number(12, 2);
    }
    return column.endsWith("DATE") ? SqlType.DATE : SqlType.TEXT;
  }
}
