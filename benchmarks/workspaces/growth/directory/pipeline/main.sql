CREATE TABLE sales (id INT NOT NULL, amount INT);
CREATE TABLE arrivals (path VARCHAR, bytes INT);
CREATE STAGE landing DIRECTORY = (ENABLE = TRUE);
CREATE STREAM new_files ON STAGE landing;
CREATE TASK post WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' AS
  BEGIN
    ALTER STAGE landing REFRESH;
    INSERT INTO arrivals SELECT relative_path, size FROM new_files;
  END;
