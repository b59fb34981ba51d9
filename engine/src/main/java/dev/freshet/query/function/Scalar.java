package dev.freshet.query.function;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.Form.ResultType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of a scalar function. A call is bound by the first of its overloads that takes
 * the arguments: a {@code form}, which passes NULL on, or a {@code binder}, which is free.
 */
record Scalar(
    Signature signature,
    String doc,
    List<String> aliases,
    List<Binder> overloads,
    int datePartArgument,
    boolean isVolatile,
    List<String> parameterNames)
    implements Declaration, ScalarFunction {

  /** Gives the call, or null if it does not take arguments of these types. */
  @FunctionalInterface
  interface Binder {
    @Nullable Operand bind(List<Operand> arguments);
  }

  interface Body1<A> {
    @Nullable Object apply(A a);
  }

  interface Body2<A, B> {
    @Nullable Object apply(A a, B b);
  }

  interface Body3<A, B, C> {
    @Nullable Object apply(A a, B b, C c);
  }

  interface Body4<A, B, C, D> {
    @Nullable Object apply(A a, B b, C c, D d);
  }

  interface Body5<A, B, C, D, E> {
    @Nullable Object apply(A a, B b, C c, D d, E e);
  }

  interface Body6<A, B, C, D, E, F> {
    @Nullable Object apply(A a, B b, C c, D d, E e, F f);
  }

  static Scalar scalar(String signature, String doc) {
    return new Scalar(Signature.of(signature), doc, List.of(), List.of(), -1, false, List.of());
  }

  Scalar alias(String... names) {
    return new Scalar(
        signature, doc, List.of(names), overloads, datePartArgument, isVolatile, parameterNames);
  }

  /** Lets a call give its arguments by these names. */
  Scalar named(String... names) {
    return new Scalar(
        signature, doc, aliases, overloads, datePartArgument, isVolatile, List.of(names));
  }

  Scalar datePartAt(int index) {
    return new Scalar(signature, doc, aliases, overloads, index, isVolatile, parameterNames);
  }

  Scalar volatileResult() {
    return new Scalar(signature, doc, aliases, overloads, datePartArgument, true, parameterNames);
  }

  Scalar binder(Binder binder) {
    List<Binder> extended = Stream.concat(overloads.stream(), Stream.of(binder)).toList();
    return new Scalar(
        signature, doc, aliases, extended, datePartArgument, isVolatile, parameterNames);
  }

  <A> Scalar form(ResultType result, Parameter<A> a, Body1<A> body) {
    return binder(Form.of(result, a, body)::bind);
  }

  <A, B> Scalar form(ResultType result, Parameter<A> a, Parameter<B> b, Body2<A, B> body) {
    return binder(Form.of(result, a, b, body)::bind);
  }

  <A, B, C> Scalar form(
      ResultType result, Parameter<A> a, Parameter<B> b, Parameter<C> c, Body3<A, B, C> body) {
    return form(
        result,
        List.of(a, b, c),
        values -> body.apply(a.read(values[0]), b.read(values[1]), c.read(values[2])));
  }

  <A, B, C, D> Scalar form(
      ResultType result,
      Parameter<A> a,
      Parameter<B> b,
      Parameter<C> c,
      Parameter<D> d,
      Body4<A, B, C, D> body) {
    return form(
        result,
        List.of(a, b, c, d),
        values ->
            body.apply(a.read(values[0]), b.read(values[1]), c.read(values[2]), d.read(values[3])));
  }

  <A, B, C, D, E> Scalar form(
      ResultType result,
      Parameter<A> a,
      Parameter<B> b,
      Parameter<C> c,
      Parameter<D> d,
      Parameter<E> e,
      Body5<A, B, C, D, E> body) {
    return form(
        result,
        List.of(a, b, c, d, e),
        values ->
            body.apply(
                a.read(values[0]),
                b.read(values[1]),
                c.read(values[2]),
                d.read(values[3]),
                e.read(values[4])));
  }

  <A, B, C, D, E, F> Scalar form(
      ResultType result,
      Parameter<A> a,
      Parameter<B> b,
      Parameter<C> c,
      Parameter<D> d,
      Parameter<E> e,
      Parameter<F> f,
      Body6<A, B, C, D, E, F> body) {
    return form(
        result,
        List.of(a, b, c, d, e, f),
        values ->
            body.apply(
                a.read(values[0]),
                b.read(values[1]),
                c.read(values[2]),
                d.read(values[3]),
                e.read(values[4]),
                f.read(values[5])));
  }

  Scalar form(ResultType result, List<Parameter<?>> parameters, Form.Body body) {
    return binder(new Form(result, parameters, body)::bind);
  }

  /** This function's twin with TRY_ before its name. */
  Scalar tryForm() {
    return scalar(
            "TRY_" + signature.text(),
            "As " + signature.name() + ", but NULL for text that cannot be read.")
        .alias(aliases.stream().map(alias -> "TRY_" + alias).toArray(String[]::new))
        .binder(arguments -> Attempt.bind(this, arguments));
  }

  @Override
  public Operand bind(List<Operand> arguments) {
    signature.checkCount(arguments);
    for (Binder overload : overloads) {
      Operand call = overload.bind(arguments);
      if (call != null) {
        return call;
      }
    }
    throw Signature.wrongTypes(signature.name(), arguments);
  }
}
