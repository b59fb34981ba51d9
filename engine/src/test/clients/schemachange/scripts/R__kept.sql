CREATE OR REPLACE VIEW shop.kept AS SELECT COUNT(*) AS n FROM shop.archive;
