package rubus.executor.syntax;

import java.util.List;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.query.QueryParser;
import rubus.executor.syntax.query.TypeNameParser;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TypeName;

/// Parses ALTER TABLE and ALTER INDEX.
final class AlterParser {
    /// How the actions begin that PostgreSQL or Cloudberry has and the tree does not.
    private static final List<String> OTHER_ACTIONS = List.of(
            "alter constraint",
            "attach partition",
            "depends on",
            "detach partition",
            "disable",
            "enable",
            "expand table",
            "force",
            "inherit",
            "no force",
            "no inherit",
            "not of",
            "of",
            "owner to",
            "replica identity",
            "set access method",
            "set distributed",
            "set logged",
            "set schema",
            "set tablespace",
            "set unlogged",
            "set with",
            "set without oids",
            "validate constraint");
    private static final List<String> OTHER_COLUMN_ACTIONS = List.of(
            "add generated",
            "drop expression",
            "drop identity",
            "options",
            "reset",
            "restart",
            "set (",
            "set encoding",
            "set generated");

    private final TokenCursor cursor;
    private final TableParser tables;

    AlterParser(TokenCursor cursor) {
        this.cursor = cursor;
        this.tables = new TableParser(cursor);
    }

    Definition statement() {
        cursor.expect("alter");
        if (!cursor.at("table") && !cursor.at("index")) {
            throw DefinitionParser.otherObject(cursor, "ALTER");
        }
        Definition.ObjectKind kind = cursor.expectConstant(Definition.ObjectKind.class);
        cursor.refuse("all", "in", "tablespace");
        boolean ifExists = cursor.accept("if", "exists");
        QualifiedName name = cursor.relation();
        return new Definition.AlterTable(
                kind, name, ifExists, cursor.accept("rename") ? List.of(rename()) : cursor.list(() -> action(name)));
    }

    private AlterAction rename() {
        if (cursor.accept("to")) {
            return new AlterAction.Rename(cursor.name());
        }
        boolean constraint = !cursor.accept("column") && cursor.accept("constraint");
        String name = cursor.name();
        cursor.expect("to");
        return constraint
                ? new AlterAction.RenameConstraint(name, cursor.name())
                : new AlterAction.RenameColumn(name, cursor.name());
    }

    private void refuseAny(List<String> actions) {
        actions.forEach(action -> cursor.refuse(action.split(" ", -1)));
    }

    private AlterAction action(QualifiedName table) {
        refuseAny(OTHER_ACTIONS);
        return switch (cursor.expectAny("add", "drop", "alter", "set", "reset", "cluster")) {
            case "add" -> add(table);
            case "drop" -> drop();
            case "alter" -> alterColumn();
            case "set" ->
                cursor.acceptPhrase("without", "cluster")
                        ? new AlterAction.ClusterOn(null)
                        : new AlterAction.SetOptions(Options.storage(cursor));
            case "reset" -> new AlterAction.ResetOptions(Options.storage(cursor));
            default -> {
                cursor.expect("on");
                yield new AlterAction.ClusterOn(cursor.name());
            }
        };
    }

    private AlterAction add(QualifiedName table) {
        if (tables.atConstraint()) {
            return new AlterAction.AddConstraint(tables.tableConstraint());
        }
        cursor.accept("column");
        boolean ifNotExists = DefinitionParser.ifNotExists(cursor);
        return new AlterAction.AddColumn(tables.column(table), ifNotExists);
    }

    private AlterAction drop() {
        boolean constraint = !cursor.accept("column") && cursor.accept("constraint");
        boolean ifExists = cursor.accept("if", "exists");
        String name = cursor.name();
        boolean cascade = DefinitionParser.cascade(cursor);
        return constraint
                ? new AlterAction.DropConstraint(name, ifExists, cascade)
                : new AlterAction.DropColumn(name, ifExists, cascade);
    }

    private AlterAction alterColumn() {
        cursor.accept("column");
        String column = cursor.name();
        refuseAny(OTHER_COLUMN_ACTIONS);
        if (cursor.accept("type") || cursor.accept("set", "data", "type")) {
            TypeName type = TypeNameParser.parse(cursor);
            cursor.refuse("collate");
            return new AlterAction.SetType(
                    column, type, cursor.accept("using") ? TableParser.source(cursor, QueryParser::expression) : null);
        }
        boolean set = cursor.expectAny("set", "drop").equals("set");
        if (cursor.acceptPhrase("not", "null")) {
            return new AlterAction.SetNotNull(column, set);
        }
        if (!set) {
            cursor.expect("default");
            return new AlterAction.SetDefault(column, null);
        }
        return switch (cursor.expectAny("default", "storage", "compression", "statistics")) {
            case "default" -> new AlterAction.SetDefault(column, TableParser.source(cursor, QueryParser::expression));
            case "storage" -> new AlterAction.SetStorage(column, cursor.label());
            case "compression" -> new AlterAction.SetCompression(column, cursor.label());
            default -> new AlterAction.SetStatistics(column, cursor.accept("default") ? -1 : cursor.signedInteger());
        };
    }
}
