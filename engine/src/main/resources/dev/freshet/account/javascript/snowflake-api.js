// The `snowflake` object, with its Statement, ResultSet and SfDate. The arguments are Java's.
(function (run, results, record, refuse) {
  'use strict';
  const LOG_LEVELS = ['off', 'trace', 'debug', 'info', 'warn', 'error', 'fatal'];
  const JAVASCRIPT_TYPES = {
    FIXED: 'number', REAL: 'number', TEXT: 'string', BOOLEAN: 'boolean', BINARY: 'buffer',
    TIME: 'invalid', VARIANT: 'json', OBJECT: 'json', ARRAY: 'json',
  };
  const causes = new WeakMap();
  const timestamps = new WeakMap();

  /** As in Snowflake, what the API throws is no instance of Error. */
  function failure(method, message, code = 100183, state = 'P0000', cause = null) {
    const place = /body:(\d+):(\d+)/.exec(new Error().stack) ?? [0, 1, 1];
    // The body starts on the second line of its source.
    const stack = `${method}, line ${place[1] - 1} position ${place[2] - 1}`;
    const error = { code, state, message, stack, stackTraceTxt: stack, toString: () => message };
    causes.set(error, { message, stack, cause });
    return error;
  }

  class SfDate extends Date {
    getEpochSeconds() { return Math.floor(this.getTime() / 1000); }
    getNanoSeconds() { return timestamps.get(this).nanos; }
    getScale() { return timestamps.get(this).scale; }
    getTimezone() { return timestamps.get(this).offset; }
  }

  // Private fields and subclasses are several times slower in contexts that share an engine. So each
  // object has a function `_state`, which JSON leaves out, and both kinds are given the same methods.
  function Statement(state) { this._state = () => state; }
  function ResultSet(state) { this._state = () => state; }

  function define(owners, name, value) {
    for (const owner of owners) {
      Object.defineProperty(owner.prototype, name, { value, writable: true, configurable: true });
    }
  }

  function outcomeOf(state, method) {
    if (!state.outcome) {
      throw failure(`${state.kind}.${method}`, 'Statement is not executed yet.');
    }
    return state.outcome;
  }

  const namesOf = outcome => (outcome.names ??= results.names(outcome.handle));

  function indexOf(state, method, which) {
    const outcome = outcomeOf(state, method);
    const index = typeof which === 'number' ? which - 1 : namesOf(outcome).indexOf(which);
    if (!(Number.isInteger(index) && index >= 0 && index < outcome.columnCount)) {
      throw failure(`${state.kind}.${method}`, `Given column name/index does not exist: ${which}`);
    }
    return index;
  }

  for (const [name, answer] of Object.entries({
    getColumnCount: outcome => outcome.columnCount,
    getRowCount: outcome => outcome.rowCount,
    getQueryId: outcome => results.queryId(outcome.handle),
    getNumRowsAffected: outcome => outcome.affected ?? 0,
    getNumRowsInserted: outcome => results.count(outcome.handle, 'number of rows inserted'),
    getNumRowsUpdated: outcome => results.count(outcome.handle, 'number of rows updated'),
    getNumRowsDeleted: outcome => results.count(outcome.handle, 'number of rows deleted'),
    getNumDuplicateRowsUpdated:
      outcome => results.count(outcome.handle, 'number of multi-joined rows updated'),
    isDml: outcome => outcome.affected !== undefined,
    isColumnNullable: () => refuse('isColumnNullable in JavaScript'),
  })) {
    define([Statement, ResultSet], name, function () { return answer(outcomeOf(this._state(), name)); });
  }

  const typeOf = (outcome, index) => results.type(outcome.handle, index);
  const isOf = (...types) => (outcome, index) => types.includes(typeOf(outcome, index));
  for (const [name, answer] of Object.entries({
    getColumnName: (outcome, index) => namesOf(outcome)[index],
    getColumnScale: (outcome, index) => results.scale(outcome.handle, index),
    getColumnSqlType: typeOf,
    getColumnType: (outcome, index) => JAVASCRIPT_TYPES[typeOf(outcome, index)] ?? 'date',
    isColumnArray: isOf('ARRAY'),
    isColumnBinary: isOf('BINARY'),
    isColumnBoolean: isOf('BOOLEAN'),
    isColumnDate: isOf('DATE'),
    isColumnNumber: isOf('FIXED', 'REAL'),
    isColumnObject: isOf('OBJECT'),
    isColumnText: isOf('TEXT'),
    isColumnTime: isOf('TIME'),
    isColumnTimestamp: isOf('TIMESTAMP_NTZ', 'TIMESTAMP_LTZ', 'TIMESTAMP_TZ'),
    isColumnVariant: isOf('VARIANT', 'OBJECT', 'ARRAY'),
  })) {
    define([Statement, ResultSet], name, function (which) {
      const state = this._state();
      return answer(state.outcome, indexOf(state, name, which));
    });
  }

  for (const [name, read, pastTheEnd] of [
    ['getColumnValue', results.value, null],
    ['getColumnValueAsString', results.text, 'null'],
  ]) {
    define([ResultSet], name, function (which) {
      const state = this._state();
      const { outcome, row } = state;
      if (row < 0 || outcome.rowCount === 0) {
        throw failure(`ResultSet.${name}`, 'ResultSet is empty or not prepared (call next() first).');
      }
      const index = indexOf(state, name, which);
      return row < outcome.rowCount ? read(outcome.handle, row, index) : pastTheEnd;
    });
  }

  define([ResultSet], 'next', function () {
    const state = this._state();
    const outcome = state.outcome;
    if (state.row < 0 && outcome.rowCount > 0) {
      namesOf(outcome).forEach((name, index) => Object.defineProperty(this, name, {
        get: () => results.value(outcome.handle, Math.min(state.row, outcome.rowCount - 1), index),
        enumerable: true,
        configurable: true,
      }));
    }
    return ++state.row < outcome.rowCount;
  });

  define([Statement], 'execute', function () { return execute(this._state(), 'Statement.execute'); });
  define([Statement], 'getSqlText', function () { return this._state().sql; });
  define([Statement], 'getStatus', function () { return this._state().status; });

  /** The state of a new statement. */
  function prepare(method, command) {
    const sql = command?.sqlText;
    if (sql === undefined || sql === null || sql === '') {
      throw failure(method, 'empty argument passed');
    } else if (typeof sql !== 'string') {
      throw failure(method, `Argument with invalid type ${typeof sql} passed`);
    }
    const given = command.binds ?? [];
    if (!Array.isArray(given)) {
      throw failure(method, 'Invalid binds argument');
    }
    const binds = [];
    for (let index = 0; index < given.length; index++) {
      binds[index] = bindable(method, given[index], index);
    }
    return { kind: 'Statement', outcome: null, sql, binds, status: 'initialized' };
  }

  function execute(state, method) {
    const outcome = run(state.sql, state.binds);
    state.status = outcome.cause ? 'error' : 'success';
    if (outcome.cause) {
      throw failure(method, outcome.message, outcome.code, outcome.state, outcome.cause);
    }
    state.outcome = outcome;
    return new ResultSet({ kind: 'ResultSet', outcome, row: -1 });
  }

  /** The SQL value that an SfDate was read from, unless the script has changed it. */
  function originalOf(date) {
    const read = timestamps.get(date);
    return read?.millis === date.getTime() ? read.original : undefined;
  }

  function bindable(name, value, index) {
    if (value === null || typeof value === 'string' || typeof value === 'number') {
      return value;
    } else if (timestamps.has(value)) {
      return originalOf(value) ?? value;
    }
    throw failure(
      name, `Invalid binds argument[${index}]: Unsupported type for binding argument ${value}`);
  }

  function check(name, holds, message) {
    if (!holds) {
      throw failure(`Snowflake.${name}`, message);
    }
  }

  const logging = {
    log(level, message) {
      const known = typeof level === 'string' && LOG_LEVELS.includes(level.toLowerCase());
      check('log', known, `The log level must be one of ${LOG_LEVELS.join(', ')}.`);
      if (level.toLowerCase() !== 'off') {
        record(level, String(message));
      }
    },
    addEvent(...given) {
      const sound = typeof given[0] === 'string' && given.length <= 2;
      check('addEvent', sound, 'addEvent takes a name, and optionally an object of attributes.');
    },
    setSpanAttribute(...given) {
      const sound = typeof given[0] === 'string' && given.length === 2;
      check('setSpanAttribute', sound, 'setSpanAttribute takes a key and a value.');
    },
  };
  const whole = {
    ...logging,
    createStatement: command => new Statement(prepare('Snowflake.createStatement', command)),
    execute: command => execute(prepare('Snowflake.execute', command), 'Snowflake.execute'),
  };

  globalThis.snowflake = logging;
  return {
    offer(runsSql) {
      globalThis.snowflake = runsSql ? whole : logging;
    },
    causeOf: thrown => causes.get(thrown),
    originalOf,
    sfDate(millis, nanos, scale, offset, original) {
      const date = new SfDate(millis);
      timestamps.set(date, { millis, nanos, scale, offset, original });
      return date;
    },
    failed: (code, state, message, cause) => ({ code, state, message, cause }),
    succeeded: (handle, rowCount, columnCount, affected) =>
      ({ handle, rowCount, columnCount, affected, names: null, cause: null }),
  };
})
