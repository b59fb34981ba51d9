package dev.freshet.query.function.declare;

import dev.freshet.query.expr.Operand;
import dev.freshet.query.function.declare.Overload.ResultType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of a scalar function. A call is bound by the first of its overloads that takes
 * the arguments: a {@code form}, which passes NULL on, or a {@code binder}, which is free.
 */
public record ScalarDeclaration(
    Signature signature,
    String doc,
    List<String> aliases,
    List<Binder> overloads,
    int datePartArgument,
    boolean isVolatile,
    List<String> parameterNames)
    implements FunctionDeclaration, ScalarFunction {

  /** Gives the call, or null if it does not take arguments of these types. */
  @FunctionalInterface
  public interface Binder {
    @Nullable Operand bind(List<Operand> arguments);
  }

  public interface Body1<A> {
    @Nullable Object apply(A a);
  }

  public interface Body2<A, B> {
    @Nullable Object apply(A a, B b);
  }

  public interface Body3<A, B, C> {
    @Nullable Object apply(A a, B b, C c);
  }

  public interface Body4<A, B, C, D> {
    @Nullable Object apply(A a, B b, C c, D d);
  }

  public interface Body5<A, B, C, D, E> {
    @Nullable Object apply(A a, B b, C c, D d, E e);
  }

  public interface Body6<A, B, C, D, E, F> {
    @Nullable Object apply(A a, B b, C c, D d, E e, F f);
  }

  public static ScalarDeclaration scalar(String signature, String doc) {
    return new ScalarDeclaration(
        Signature.of(signature), doc, List.of(), List.of(), -1, false, List.of());
  }

  public ScalarDeclaration alias(String... names) {
    return new ScalarDeclaration(
        signature, doc, List.of(names), overloads, datePartArgument, isVolatile, parameterNames);
  }

  /** Lets a call give its arguments by these names. */
  public ScalarDeclaration named(String... names) {
    return new ScalarDeclaration(
        signature, doc, aliases, overloads, datePartArgument, isVolatile, List.of(names));
  }

  public ScalarDeclaration datePartAt(int index) {
    return new ScalarDeclaration(
        signature, doc, aliases, overloads, index, isVolatile, parameterNames);
  }

  public ScalarDeclaration volatileResult() {
    return new ScalarDeclaration(
        signature, doc, aliases, overloads, datePartArgument, true, parameterNames);
  }

  public ScalarDeclaration binder(Binder binder) {
    List<Binder> extended = Stream.concat(overloads.stream(), Stream.of(binder)).toList();
    return new ScalarDeclaration(
        signature, doc, aliases, extended, datePartArgument, isVolatile, parameterNames);
  }

  public <A> ScalarDeclaration form(ResultType result, FunctionParameter<A> a, Body1<A> body) {
    return binder(Overload.of(result, a, body)::bind);
  }

  public <A, B> ScalarDeclaration form(
      ResultType result, FunctionParameter<A> a, FunctionParameter<B> b, Body2<A, B> body) {
    return binder(Overload.of(result, a, b, body)::bind);
  }

  public <A, B, C> ScalarDeclaration form(
      ResultType result,
      FunctionParameter<A> a,
      FunctionParameter<B> b,
      FunctionParameter<C> c,
      Body3<A, B, C> body) {
    return form(
        result,
        List.of(a, b, c),
        values -> body.apply(a.read(values[0]), b.read(values[1]), c.read(values[2])));
  }

  public <A, B, C, D> ScalarDeclaration form(
      ResultType result,
      FunctionParameter<A> a,
      FunctionParameter<B> b,
      FunctionParameter<C> c,
      FunctionParameter<D> d,
      Body4<A, B, C, D> body) {
    return form(
        result,
        List.of(a, b, c, d),
        values ->
            body.apply(a.read(values[0]), b.read(values[1]), c.read(values[2]), d.read(values[3])));
  }

  public <A, B, C, D, E> ScalarDeclaration form(
      ResultType result,
      FunctionParameter<A> a,
      FunctionParameter<B> b,
      FunctionParameter<C> c,
      FunctionParameter<D> d,
      FunctionParameter<E> e,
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

  public <A, B, C, D, E, F> ScalarDeclaration form(
      ResultType result,
      FunctionParameter<A> a,
      FunctionParameter<B> b,
      FunctionParameter<C> c,
      FunctionParameter<D> d,
      FunctionParameter<E> e,
      FunctionParameter<F> f,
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

  public ScalarDeclaration form(
      ResultType result, List<FunctionParameter<?>> parameters, Overload.Body body) {
    return binder(new Overload(result, parameters, body)::bind);
  }

  /** This function's twin with TRY_ before its name. */
  public ScalarDeclaration tryForm() {
    return scalar(
            "TRY_" + signature.text(),
            "As " + signature.name() + ", but NULL for text that cannot be read.")
        .alias(aliases.stream().map(alias -> "TRY_" + alias).toArray(String[]::new))
        .binder(arguments -> TryConversion.bind(this, arguments));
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
