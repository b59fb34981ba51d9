package dev.freshet.catalog;

/** Where the catalog of a draft gets objects from, when they are first asked for. */
public interface Metadata {
  /** Creates the object in the catalog, with all its overloads, if anything defines it. */
  void define(ObjectId id);

  /** Stands for a table that nothing defines, and may have any columns. No name finds it. */
  CatalogObject openTable(CatalogObject schema, String name);
}
