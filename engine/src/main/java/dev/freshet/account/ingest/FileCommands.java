package dev.freshet.account.ingest;

import dev.freshet.account.session.Listing;
import dev.freshet.account.session.Session;
import dev.freshet.datafile.Compression;
import dev.freshet.datafile.FileType;
import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.query.run.Result;
import dev.freshet.query.stage.Options;
import dev.freshet.query.stage.Stage;
import dev.freshet.query.stage.StagedFile;
import dev.freshet.sql.tree.Command;
import dev.freshet.value.Bytes;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** Carries out PUT, GET, LIST and REMOVE. */
public final class FileCommands {
  private static final DateTimeFormatter HTTP_TIME =
      DateTimeFormatter.ofPattern("EEE, d MMM uuuu HH:mm:ss 'GMT'", Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);

  private final LocalFiles localFiles;
  private final Command.OnFiles command;
  private final Stage stage;
  private final Options options;

  private record Upload(String source, String target, Bytes read, Bytes stored, boolean skipped) {}

  public FileCommands(Command.OnFiles command, Session session, LocalFiles localFiles) {
    this.localFiles = localFiles;
    boolean reads =
        command.verb() == Command.FileVerb.GET || command.verb() == Command.FileVerb.LIST;

    this.command = command;
    this.stage =
        Stage.at(
            command.stage(), reads ? Stage.Use.READ : Stage.Use.WRITE, session.names(), session);
    this.options = Options.of(command.options(), session);
  }

  public Result run() {
    return switch (command.verb()) {
      case PUT -> put();
      case GET -> get();
      case LIST ->
          new Listing<StagedFile>()
              .text("name", file -> stage.display(file.path()))
              .number("size", StagedFile::size)
              .text("md5", StagedFile::md5)
              .text(
                  "last_modified",
                  file -> HTTP_TIME.format(Instant.ofEpochMilli(file.modifiedAt())))
              .of(matching("PATTERN"));
      case REMOVE -> remove();
    };
  }

  private List<StagedFile> matching(String allowedOptions) {
    return matching(stage, options.allowing(allowedOptions));
  }

  /** The files at a location that the option PATTERN lets through. */
  public static List<StagedFile> matching(Stage stage, Options options) {
    Predicate<String> pattern = options.pattern();
    return stage.files(
        file -> pattern.test(file.path()) || pattern.test(stage.display(file.path())));
  }

  private Result remove() {
    List<StagedFile> files = matching("PATTERN");
    stage.remove(files);
    return new Listing<StagedFile>()
        .text("name", file -> stage.display(file.path()))
        .text("result", _ -> "removed")
        .of(files);
  }

  private Result get() {
    requireInternal(stage);
    return new Listing<StagedFile>()
        .text("file", StagedFile::path)
        .number("size", StagedFile::size)
        .text("status", _ -> "DOWNLOADED")
        .text("message", _ -> "Simulated: Freshet writes no file.")
        .of(matching("PATTERN PARALLEL"));
  }

  private Result put() {
    requireInternal(stage);
    options.allowing("PARALLEL AUTO_COMPRESS SOURCE_COMPRESSION OVERWRITE");
    List<Upload> uploads = new ArrayList<>();
    localFiles
        .read(command.localPath())
        .forEach((name, content) -> uploads.add(upload(name, content)));
    return new Listing<Upload>()
        .text("source", Upload::source)
        .text("target", Upload::target)
        .number("source_size", upload -> (long) upload.read().length())
        .number("target_size", upload -> upload.skipped() ? 0L : upload.stored().length())
        .text("source_compression", upload -> compressionOf(upload.source(), upload.read()))
        .text("target_compression", upload -> compressionOf(upload.target(), upload.stored()))
        .text("status", upload -> upload.skipped() ? "SKIPPED" : "UPLOADED")
        .text("message", _ -> "")
        .of(uploads);
  }

  private Upload upload(String name, byte[] content) {
    boolean packs =
        options.flag("AUTO_COMPRESS", true)
            && Compression.detected(name, content) == Compression.NONE
            && FileType.ofFileName(name)
                .filter(type -> type == FileType.PARQUET || type == FileType.ORC)
                .isEmpty();
    String target = packs ? name + ".gz" : name;
    byte[] stored = packs ? Compression.GZIP.pack(content) : content;
    boolean skipped =
        !options.flag("OVERWRITE", false) && stage.file(stage.below(target)).isPresent();
    if (!skipped) {
      stage.put(stage.below(target), stored);
    }
    return new Upload(name, target, Bytes.of(content), Bytes.of(stored), skipped);
  }

  private static String compressionOf(String name, Bytes content) {
    Compression compression = Compression.detected(name, content.toArray());
    return compression == Compression.NONE
            && FileType.ofFileName(name).equals(Optional.of(FileType.PARQUET))
        ? "PARQUET"
        : compression.name();
  }

  public static void requireInternal(Stage stage) {
    if (stage.isExternal()) {
      throw ErrorCode.COMPILATION
          .error("GET and PUT commands are not supported with external stage")
          .withHint("COPY INTO @stage writes a file there.");
    }
  }
}
