package dev.freshet.diagnostic;

/** The characters from {@code start} up to, but not including, {@code end}. */
public record Span(Source source, int start, int end) {
  public String text() {
    return source.text().substring(start, end);
  }

  public int line() {
    return source.lineOf(start);
  }

  public int column() {
    return start - source.startOfLine(line()) + 1;
  }

  /** From the start of this span to the end of another. */
  public Span to(Span last) {
    return new Span(source, start, last.end);
  }

  /** The part up to the first line end, which is enough to point at a statement. */
  public Span firstLine() {
    int lineEnd = source.text().indexOf('\n', start);
    return new Span(source, start, lineEnd < 0 ? end : Math.min(lineEnd, end));
  }

  public boolean contains(int offset) {
    return start <= offset && offset <= end;
  }

  /** This span, or if a script built its text, the place in that script. */
  public Span origin() {
    return source.originOf(this);
  }

  /** This span, or if its text was made from a project's files, the place in those. */
  public Span edited() {
    return source.editedPlaceOf(this);
  }

  @Override
  public String toString() {
    Span origin = origin().edited();
    return origin.source.name() + ":" + origin.line() + ":" + origin.column();
  }
}
