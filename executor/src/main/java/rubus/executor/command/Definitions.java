package rubus.executor.command;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.Analyzer;
import rubus.executor.analysis.RoutineVariables;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.relation.AlterTableCommand;
import rubus.executor.command.relation.CreateIndexCommand;
import rubus.executor.command.relation.CreateTableCommand;
import rubus.executor.command.relation.MaterializedViews;
import rubus.executor.command.relation.TriggerCommands;
import rubus.executor.command.relation.TruncateCommand;
import rubus.executor.command.relation.ViewCommands;
import rubus.executor.command.routine.RoutineCommands;
import rubus.executor.command.sequence.SequenceCommands;
import rubus.executor.command.type.TypeCommands;
import rubus.executor.syntax.tree.Definition;
import rubus.storage.vector.Vector;

/// Runs the statements that create, change and remove objects.
public final class Definitions {
    private Definitions() {}

    /// The statement's name, as in its command tag and in errors.
    public static String tag(Definition statement) {
        return switch (statement) {
            case Definition.CreateTable _ -> "CREATE TABLE";
            case Definition.CreateTableAs _ -> "CREATE TABLE AS";
            case Definition.CreateView _ -> "CREATE VIEW";
            case Definition.CreateMaterializedView _ -> "CREATE MATERIALIZED VIEW";
            case Definition.Refresh _ -> "REFRESH MATERIALIZED VIEW";
            case Definition.CreateIndex _ -> "CREATE INDEX";
            case Definition.AlterTable alter -> "ALTER " + alter.kind();
            case Definition.Drop drop -> "DROP " + drop.kind();
            case Definition.Truncate _ -> "TRUNCATE TABLE";
            case Definition.CreateSequence _ -> "CREATE SEQUENCE";
            case Definition.AlterSequence _ -> "ALTER SEQUENCE";
            case Definition.Comment _ -> "COMMENT";
            case Definition.OfRoutine routine -> routine.command().tag();
            case Definition.OfTrigger trigger -> trigger.command().tag();
            case Definition.OfType type -> type.statement().tag();
            case Definition.RenameSchema _ -> "ALTER SCHEMA";
            case Definition.CreateSchema _ -> "CREATE SCHEMA";
            case Definition.CreateExtension _ -> "CREATE EXTENSION";
        };
    }

    /// Runs a statement and returns its command tag. Only the query of CREATE TABLE AS can use the parameters.
    public static String execute(
            Definition statement,
            List<SqlType> parameterTypes,
            Vector[] parameters,
            @Nullable RoutineVariables variables,
            CommandContext context) {
        // As in PostgreSQL, DDL counts as the first statement of a REPEATABLE READ transaction.
        context.transaction().statementSnapshot().close();
        switch (statement) {
            case Definition.CreateTable create -> new CreateTableCommand(context).create(create);
            case Definition.CreateTableAs create -> {
                Long rows = new CreateTableCommand(context)
                        .createAs(
                                create,
                                Analyzer.analyze(create.query(), parameterTypes, false, variables, context),
                                parameters);
                return rows == null ? tag(statement) : "SELECT " + rows;
            }
            case Definition.CreateView create -> new ViewCommands(context).create(create);
            case Definition.CreateMaterializedView create -> {
                Long rows = new MaterializedViews(context).create(create.contents());
                return rows == null ? tag(statement) : "SELECT " + rows;
            }
            case Definition.Refresh refresh -> new MaterializedViews(context).refresh(refresh);
            case Definition.CreateIndex create -> new CreateIndexCommand(context).create(create);
            case Definition.AlterTable alter -> new AlterTableCommand(context).alter(alter);
            case Definition.Drop drop -> new DropCommand(context).drop(drop);
            case Definition.Truncate truncate -> TruncateCommand.execute(truncate, context);
            case Definition.CreateSequence create -> new SequenceCommands(context).create(create);
            case Definition.AlterSequence alter -> new SequenceCommands(context).alter(alter);
            case Definition.Comment comment -> new CommentCommand(context).execute(comment);
            case Definition.OfTrigger trigger -> new TriggerCommands(context).execute(trigger.command());
            case Definition.OfRoutine routine -> new RoutineCommands(context).execute(routine.command());
            case Definition.OfType type -> new TypeCommands(context).execute(type.statement());
            case Definition.RenameSchema rename -> new NamespaceCommands(context).renameSchema(rename);
            case Definition.CreateSchema create -> new NamespaceCommands(context).createSchema(create);
            case Definition.CreateExtension create -> new NamespaceCommands(context).createExtension(create);
        }
        return tag(statement);
    }
}
