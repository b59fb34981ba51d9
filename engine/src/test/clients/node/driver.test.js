// Snowflake's Node driver against the empty account that ./dev clients serves.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const {after, before, test} = require('node:test');
const {promisify} = require('node:util');

// The driver probes cloud addresses as soon as it is loaded, unless this is set.
assert.equal(process.env.SNOWFLAKE_DISABLE_PLATFORM_DETECTION, 'true');
const snowflake = require('snowflake-sdk');
snowflake.configure({disableOCSPChecks: true, logLevel: 'OFF'});

async function connect(password = process.env.FRESHET_PASSWORD) {
  const accessUrl = `http://127.0.0.1:${process.env.FRESHET_PORT}`;
  const connection = snowflake.createConnection({accessUrl, account: 'local', username: 'tester', password});
  return promisify(connection.connect).call(connection);
}

let connection;

function run(sqlText, options = {}, on = connection) {
  return new Promise((resolve, reject) =>
    on.execute({sqlText, ...options, complete: (error, statement, rows) => (error ? reject(error) : resolve({statement, rows}))}));
}

const rows = async (...request) => (await run(...request)).rows;

before(async () => {
  connection = await connect();
  await run('CREATE OR REPLACE SCHEMA node');
});
after(() => promisify(connection.destroy).call(connection));

test('a wrong password is refused', () => assert.rejects(connect('guess'), /Incorrect username or password/));

test('values come back as they went', async () => {
  const moment = new Date('1969-12-31T23:59:58.250Z');
  const [{T, ...others}] = await rows(
    'SELECT ? AS n, ? AS f, ? AS s, ? AS b, ? AS nothing, PARSE_JSON(?) AS v, ?::TIMESTAMP_LTZ AS t',
    {binds: [42, 1.5, "'é😀", true, null, '{"a": [1]}', moment.toISOString()]});
  assert.deepEqual(others, {N: 42, F: 1.5, S: "'é😀", B: true, NOTHING: null, V: {a: [1]}});
  assert.equal(T.getTime(), moment.getTime());
});

test('a batch counts its rows', async () => {
  await run('CREATE TABLE batch (id INT, note TEXT)');
  const {statement} = await run('INSERT INTO batch VALUES (?, ?)', {binds: [[1, 'a'], [2, null]]});
  assert.equal(statement.getNumUpdatedRows(), 2);
  assert.deepEqual(await rows('SELECT * FROM batch ORDER BY id'), [{ID: 1, NOTE: 'a'}, {ID: 2, NOTE: null}]);
});

test('several statements give their results in turn', async () => {
  const results = [];
  await new Promise((resolve, reject) => connection.execute({
    sqlText: 'SELECT 1 AS n; SELECT 2 AS n',
    parameters: {MULTI_STATEMENT_COUNT: 2},
    complete(error, statement, found) {
      if (error) return reject(error);
      results.push(...found);
      return statement.hasNext() ? statement.NextResult() : resolve();
    },
  }));
  assert.deepEqual(results, [{N: 1}, {N: 2}]);
});

test('describing runs nothing', async () => {
  const {statement} = await run('SELECT 1 / 0 AS never', {describeOnly: true});
  assert.equal(statement.getColumn(0).getName(), 'NEVER');
});

test('an error has its code', () => assert.rejects(run('SELECT * FROM absent'), {code: '002003', sqlState: '42S02'}));

test('an asynchronous statement is polled for', async () => {
  const {statement} = await run('SELECT 7 AS n', {asyncExec: true});
  const result = await connection.getResultsFromQueryId({queryId: statement.getQueryId()});
  assert.deepEqual(await result.streamRows().toArray(), [{N: 7}]);
});

test('files go up and come down', async (context) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'freshet-node'));
  context.after(() => fs.rmSync(folder, {recursive: true}));
  const file = path.join(folder, 'a.csv');
  fs.writeFileSync(file, '1\n2\n');
  await run('CREATE STAGE inbox');
  await run(`PUT file://${file} @inbox AUTO_COMPRESS = FALSE`);
  assert.deepEqual(await rows('SELECT SUM($1::INT) AS n FROM @inbox'), [{N: 3}]);

  fs.rmSync(file);
  await run(`GET @inbox file://${folder}`);
  assert.equal(fs.readFileSync(file, 'utf8'), '1\n2\n');
});
