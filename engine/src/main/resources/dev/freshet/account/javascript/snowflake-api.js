// The `snowflake` object, with its Statement, ResultSet and SfDate. The arguments are Java's.
(function (run, record, refuse) {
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

  /** What a statement and its result both tell. */
  class Described {
    #kind;
    #outcome;

    constructor(kind, outcome) {
      this.#kind = kind;
      this.#outcome = outcome;
    }

    static outcome(of, method) {
      const outcome = of.#outcome();
      if (!outcome) {
        throw failure(`${of.#kind}.${method}`, 'Statement is not executed yet.');
      }
      return outcome;
    }

    static column(of, method, which) {
      const outcome = Described.outcome(of, method);
      const columns = (outcome.columns ??= outcome.describe());
      const column =
        typeof which === 'number' ? columns[which - 1] : columns.find(each => each.name === which);
      if (!column) {
        throw failure(`${of.#kind}.${method}`, `Given column name/index does not exist: ${which}`);
      }
      return column;
    }

    isColumnNullable() { refuse('isColumnNullable in JavaScript'); }
  }

  const method = (owner, name, value) =>
    Object.defineProperty(owner.prototype, name, { value, writable: true, configurable: true });

  for (const [name, answer] of Object.entries({
    getColumnCount: outcome => outcome.columnCount,
    getRowCount: outcome => outcome.rowCount,
    getQueryId: outcome => outcome.queryId(),
    getNumRowsAffected: outcome => outcome.affected,
    getNumRowsInserted: outcome => outcome.count('number of rows inserted'),
    getNumRowsUpdated: outcome => outcome.count('number of rows updated'),
    getNumRowsDeleted: outcome => outcome.count('number of rows deleted'),
    getNumDuplicateRowsUpdated: outcome => outcome.count('number of multi-joined rows updated'),
    isDml: outcome => outcome.isDml,
  })) {
    method(Described, name, function () { return answer(Described.outcome(this, name)); });
  }

  const isOf = (...types) => column => types.includes(column.type);
  for (const [name, answer] of Object.entries({
    getColumnName: column => column.name,
    getColumnScale: column => column.scale,
    getColumnSqlType: column => column.type,
    getColumnType: column => JAVASCRIPT_TYPES[column.type] ?? 'date',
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
    method(Described, name, function (which) { return answer(Described.column(this, name, which)); });
  }

  class ResultSet extends Described {
    #outcome;
    #row = -1;

    constructor(outcome) {
      super('ResultSet', () => outcome);
      this.#outcome = outcome;
    }

    next() {
      const outcome = this.#outcome;
      if (this.#row < 0 && outcome.rowCount > 0) {
        for (const column of (outcome.columns ??= outcome.describe())) {
          Object.defineProperty(this, column.name, {
            get: () => outcome.value(Math.min(this.#row, outcome.rowCount - 1), column.index),
            enumerable: true,
            configurable: true,
          });
        }
      }
      return ++this.#row < outcome.rowCount;
    }

    getColumnValue(which) {
      const index = this.#indexOf('getColumnValue', which);
      return index < 0 ? null : this.#outcome.value(this.#row, index);
    }

    getColumnValueAsString(which) {
      const index = this.#indexOf('getColumnValueAsString', which);
      return index < 0 ? 'null' : this.#outcome.text(this.#row, index);
    }

    /** Past the last row it is -1. */
    #indexOf(name, which) {
      if (this.#row < 0 || this.#outcome.rowCount === 0) {
        throw failure(`ResultSet.${name}`, 'ResultSet is empty or not prepared (call next() first).');
      }
      const index = Described.column(this, name, which).index;
      return this.#row < this.#outcome.rowCount ? index : -1;
    }
  }

  class Statement extends Described {
    #sql;
    #binds;
    #last;

    constructor(name, command) {
      const last = { outcome: null, status: 'initialized' };
      super('Statement', () => last.outcome);
      this.#last = last;
      this.#sql = command?.sqlText;
      if (this.#sql === undefined || this.#sql === null || this.#sql === '') {
        throw failure(name, 'empty argument passed');
      } else if (typeof this.#sql !== 'string') {
        throw failure(name, `Argument with invalid type ${typeof this.#sql} passed`);
      }
      const binds = command.binds ?? [];
      if (!Array.isArray(binds)) {
        throw failure(name, 'Invalid binds argument');
      }
      this.#binds = Array.from(binds, (value, index) => bindable(name, value, index));
    }

    static run(statement, name) {
      const outcome = run(statement.#sql, ...statement.#binds);
      statement.#last.status = outcome.cause ? 'error' : 'success';
      if (outcome.cause) {
        throw failure(name, outcome.message, outcome.code, outcome.state, outcome.cause);
      }
      statement.#last.outcome = outcome;
      return new ResultSet(outcome);
    }

    execute() { return Statement.run(this, 'Statement.execute'); }
    getSqlText() { return this.#sql; }
    getStatus() { return this.#last.status; }
  }

  /** An SfDate that the script has not changed is bound as the value that it was read from. */
  function bindable(name, value, index) {
    const read = value instanceof SfDate && timestamps.get(value);
    if (read) {
      return read.millis === value.getTime() ? read.original : value;
    } else if (value === null || typeof value === 'string' || typeof value === 'number') {
      return value;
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
    createStatement: command => new Statement('Snowflake.createStatement', command),
    execute: command => Statement.run(new Statement('Snowflake.execute', command), 'Snowflake.execute'),
  };

  return {
    offer(runsSql) {
      globalThis.snowflake = runsSql ? whole : logging;
    },
    causeOf: thrown => causes.get(thrown),
    originalOf(date) {
      const read = timestamps.get(date);
      return read?.millis === date.getTime() ? read.original : undefined;
    },
    sfDate(millis, nanos, scale, offset, original) {
      const date = new SfDate(millis);
      timestamps.set(date, { millis, nanos, scale, offset, original });
      return date;
    },
    failed: (code, state, message, cause) => ({ code, state, message, cause }),
    succeeded: (rowCount, columnCount, isDml, affected, count, queryId, describe, value, text) =>
      ({ rowCount, columnCount, isDml, affected, count, queryId, describe, value, text }),
    column: (index, name, type, scale) => ({ index, name, type, scale }),
  };
})
