package rubus.executor.session;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.explain.Explain;
import rubus.executor.explain.ExplainOptions;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.PlanInstance;
import rubus.executor.session.statement.Result;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.Statement;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.transaction.Snapshot;

/// EXPLAIN: its options, and its lines as rows.
final class ExplainCommand {

    private ExplainCommand() {}

    static List<OutputColumn> columns(List<Option> written) {
        DataType type = options(written).format() == ExplainOptions.Format.JSON ? Types.JSON : Types.TEXT;
        return List.of(new OutputColumn("QUERY PLAN", SqlType.of(type), 0, 0));
    }

    /// @param bound the query or write in `statement`
    static Result run(List<Option> written, Statement statement, PortalCommands.Bound bound, SessionContext context) {
        ExplainOptions options = options(written);
        PlanInstance plan = bound.plan();
        for (Option option : written) {
            if ((option.name().equals("buffers") || option.name().equals("wal")) && option.booleanValue()) {
                context.notice(Notice.warning(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "EXPLAIN option \"" + option.name() + "\" shows nothing, as no such counts are kept"));
            }
        }
        if (options.analyze()) {
            if (statement instanceof Definition) {
                throw SqlException.notSupported("EXPLAIN ANALYZE of CREATE TABLE AS");
            }
            plan.checkReadOnly();
        }
        try (Snapshot snapshot = options.analyze()
                ? plan.statement().takeSnapshot(context.transaction())
                : context.transaction().statementSnapshot()) {
            List<String> lines =
                    Explain.run(plan.statement(), options, context, snapshot, plan.parameters(bound.source()));
            return Result.rows("EXPLAIN", columns(written), lines);
        }
    }

    private static ExplainOptions options(List<Option> written) {
        Map<String, Boolean> switches = new HashMap<>();
        ExplainOptions.Format format = ExplainOptions.Format.TEXT;
        for (Option option : written) {
            switch (option.name()) {
                case "analyze", "verbose", "costs", "timing", "summary", "buffers", "wal", "settings" ->
                    switches.put(option.name(), option.booleanValue());
                case "format" -> format = format(option);
                default ->
                    throw new SqlException(SYNTAX_ERROR, "unrecognized EXPLAIN option \"" + option.name() + "\"")
                            .at(option.position());
            }
        }
        boolean analyze = switches.getOrDefault("analyze", false);
        boolean timing = switches.getOrDefault("timing", analyze);
        for (String option : List.of("wal", "timing")) {
            if (switches.getOrDefault(option, false) && !analyze) {
                throw new SqlException(
                        INVALID_PARAMETER_VALUE,
                        "EXPLAIN option " + option.toUpperCase(Locale.ROOT) + " requires ANALYZE");
            }
        }
        return new ExplainOptions(
                analyze,
                switches.getOrDefault("verbose", false),
                switches.getOrDefault("costs", true),
                timing,
                switches.getOrDefault("summary", analyze),
                switches.getOrDefault("settings", false),
                format);
    }

    private static ExplainOptions.Format format(Option option) {
        String format = option.requiredValue();
        return switch (format) {
            case "text", "json", "xml", "yaml" -> ExplainOptions.Format.valueOf(format.toUpperCase(Locale.ROOT));
            default ->
                throw new SqlException(
                                INVALID_PARAMETER_VALUE,
                                "unrecognized value for EXPLAIN option \"format\": \"" + format + "\"")
                        .at(option.position());
        };
    }
}
