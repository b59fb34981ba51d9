CREATE OR REPLACE VIEW best_region AS
SELECT region, revenue FROM totals ORDER BY revenue DESC, region LIMIT 1;
