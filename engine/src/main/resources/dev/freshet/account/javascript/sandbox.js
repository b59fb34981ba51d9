// Prepares a new context: the account's clock and chance, and what Java needs to make values.
(function (now, random) {
  'use strict';
  const { defineProperty, fromEntries, getOwnPropertyNames } = Object;

  const RealDate = Date;
  globalThis.Date = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (target, given, made) => Reflect.construct(target, given.length ? given : [now()], made),
  });
  RealDate.prototype.constructor = Date;
  RealDate.now = () => now();
  Math.random = () => random();

  const formats = Intl.DateTimeFormat.prototype;
  const format = Object.getOwnPropertyDescriptor(formats, 'format').get;
  const formatToParts = formats.formatToParts;
  defineProperty(formats, 'format', {
    get() {
      const bound = format.call(this);
      return (date = now()) => bound(date);
    },
  });
  formats.formatToParts = function (date = now()) {
    return formatToParts.call(this, date);
  };

  // Snowflake has no eval. The others wait in real time, or tell when garbage was collected.
  for (const name of ['eval', 'Atomics', 'SharedArrayBuffer', 'WeakRef', 'FinalizationRegistry']) {
    delete globalThis[name];
  }
  const ignore = () => {};
  globalThis.console = { log: ignore, debug: ignore, info: ignore, warn: ignore, error: ignore };
  globalThis.snowflake = undefined;

  for (const name of Object.keys(globalThis)) {
    defineProperty(globalThis, name, { enumerable: false });
  }

  const builtIn = new Set(getOwnPropertyNames(globalThis));
  return {
    undefined: () => undefined,
    null: () => null,
    array: (...items) => items,
    object: (keys, values) => fromEntries(keys.map((key, i) => [key, values[i]])),
    date: millis => new RealDate(millis),
    bytes: items => Uint8Array.from(items),
    isBytes: value => value instanceof Uint8Array,
    keys: value => Object.keys(value),
    text: value => String(value),
    number: value => Number(value),
    truth: value => Boolean(value),
    // Procedures learn their own name from Object.keys(this)[0].
    declare(name, routine) {
      if (!builtIn.has(name)) {
        globalThis[name] = routine;
      }
    },
    forgetGlobals() {
      const names = getOwnPropertyNames(globalThis);
      if (names.length !== builtIn.size) {
        names.filter(name => !builtIn.has(name)).forEach(name => delete globalThis[name]);
      }
    },
  };
})
