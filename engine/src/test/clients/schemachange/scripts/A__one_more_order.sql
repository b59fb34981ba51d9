-- Each deployment adds an order, and fails unless the task has kept them all.
INSERT INTO shop.orders SELECT COUNT(*) FROM shop.orders;
COMMIT;
CALL SYSTEM$WAIT(2, 'MINUTES');
SELECT 1 / IFF(n = (SELECT COUNT(*) FROM shop.orders), 1, 0) FROM shop.kept;
