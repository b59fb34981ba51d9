package dev.freshet.export;

import dev.freshet.design.Design;
import dev.freshet.export.diagram.Mermaid;
import dev.freshet.export.diagram.Svg;
import dev.freshet.export.kafka.Kafka;
import dev.freshet.export.kafka.TopicFeed;
import dev.freshet.export.migration.Migration;
import dev.freshet.export.output.Export;
import dev.freshet.export.script.DcmExport;
import dev.freshet.export.script.DeployScript;
import dev.freshet.export.script.GrantScript;
import dev.freshet.export.script.Monitoring;
import dev.freshet.export.script.Schemachange;
import dev.freshet.export.script.TeardownScript;
import dev.freshet.export.terraform.Terraform;
import java.util.Locale;

/** Every form in which a design can leave Freshet. The command and the dialog offer them all. */
public enum ExportKind {
  SQL("Deploy script", "deploy.sql", Form.SCRIPT, "Deploys the design, and is safe to run again.") {
    @Override
    public Export export(ExportRequest request) {
      return DeployScript.of(request.design());
    }
  },
  MIGRATION(
      "Migration",
      "migrate.sql",
      Form.SCRIPT,
      "Changes a live pipeline into this one, keeping rows and offsets.") {
    @Override
    public Export export(ExportRequest request) {
      return Migration.between(request.requireFrom(), request.design(), request.allowLoss());
    }
  },
  TEARDOWN("Teardown", "teardown.sql", Form.SCRIPT, "Drops all that the design defines.") {
    @Override
    public Export export(ExportRequest request) {
      return TeardownScript.of(request.design(), request.allowLoss());
    }
  },
  GRANTS(
      "Grants",
      "grants.sql",
      Form.SCRIPT,
      "The least that a role needs to deploy and own the pipeline.") {
    @Override
    public Export export(ExportRequest request) {
      return GrantScript.of(request.design());
    }
  },
  MONITORING(
      "Monitoring",
      "monitoring.sql",
      Form.SCRIPT,
      "Views and alerts for failures, suspension, staleness and lag.") {
    @Override
    public Export export(ExportRequest request) {
      return Monitoring.of(request.design());
    }
  },
  SCHEMACHANGE(
      "schemachange",
      "schemachange",
      Form.PROJECT,
      "A project folder, or the next script for one.") {
    @Override
    public Export export(ExportRequest request) {
      return Schemachange.of(
          request.from() == null ? SQL.export(request) : MIGRATION.export(request),
          request.present());
    }
  },
  DCM("DCM project", "dcm", Form.PROJECT, "A folder of DEFINE statements for Snowflake's DCM.") {
    @Override
    public Export export(ExportRequest request) {
      return DcmExport.of(request.design(), request.present());
    }
  },
  TERRAFORM(
      "Terraform", "main.tf", Form.TEXT, "Resources for the snowflakedb/snowflake provider.") {
    @Override
    public Export export(ExportRequest request) {
      return Terraform.of(request.design());
    }
  },
  KAFKA(
      "Kafka connector",
      "connectors.json",
      Form.TEXT,
      "Kafka Connect settings that fill the source tables.") {
    @Override
    public Export export(ExportRequest request) {
      return Kafka.of(request.design(), TopicFeed.of(request.design()));
    }
  },
  SVG("Picture", "pipeline.svg", Form.PICTURE, "The canvas, as an image.") {
    @Override
    public Export export(ExportRequest request) {
      return Svg.of(request.design());
    }
  },
  MERMAID("Mermaid", "pipeline.mmd", Form.TEXT, "A flowchart to paste into Markdown.") {
    @Override
    public Export export(ExportRequest request) {
      return Mermaid.of(request.design());
    }
  };

  /** What an export is, which decides how it is shown and whether it can be rehearsed. */
  public enum Form {
    SCRIPT,
    /** A folder of scripts for another tool to run. */
    PROJECT,
    TEXT,
    PICTURE
  }

  private final String title;
  private final String fileName;
  private final Form form;
  private final String purpose;

  ExportKind(String title, String fileName, Form form, String purpose) {
    this.title = title;
    this.fileName = fileName;
    this.form = form;
    this.purpose = purpose;
  }

  /**
   * Unchecked: the user gets what an {@link ExportJob} lets through. Throws an {@link
   * InputException} if the design has an error that leaves it unclear.
   */
  public abstract Export export(ExportRequest request);

  public Export export(Design design) {
    return export(new ExportRequest(design, null, false));
  }

  /** What the command calls it. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String title() {
    return title;
  }

  /** The name that is offered for its file or folder. */
  public String fileName() {
    return fileName;
  }

  public Form form() {
    return form;
  }

  public String purpose() {
    return purpose;
  }
}
