package rubus.executor.syntax;

import java.util.List;
import java.util.Set;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.query.QueryParser;
import rubus.executor.syntax.query.TypeNameParser;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TypeName;

/// Parses ALTER of a relation or a schema.
final class AlterParser {
    /// How the actions begin that PostgreSQL or Cloudberry has and the tree does not.
    private static final List<String> OTHER_ACTIONS = List.of(
            "depends on",
            "disable",
            "enable",
            "expand table",
            "force",
            "inherit",
            "no force",
            "no inherit",
            "not of",
            "of",
            "replica identity");

    private final TokenCursor cursor;
    private final TableParser tables;
    private final ConstraintParser constraints;

    AlterParser(TokenCursor cursor) {
        this.cursor = cursor;
        this.tables = new TableParser(cursor);
        this.constraints = new ConstraintParser(cursor);
    }

    Definition statement() {
        cursor.expect("alter");
        if (cursor.accept("schema")) {
            String schema = cursor.name();
            cursor.expect("rename", "to");
            return new Definition.RenameSchema(schema, cursor.name());
        }

        if (!Set.of("table", "index", "sequence", "view", "materialized").contains(cursor.key())) {
            throw DefinitionParser.otherObject(cursor, "ALTER");
        }
        Definition.ObjectKind kind = cursor.expectConstant(Definition.ObjectKind.class);
        cursor.refuse("all", "in", "tablespace");
        boolean ifExists = cursor.accept("if", "exists");
        QualifiedName name = cursor.relation();
        AlterAction attachment = new PartitionParser(cursor).optionalAction(kind);
        if (attachment != null) {
            return new Definition.AlterTable(kind, name, ifExists, List.of(attachment));
        }
        if (kind != Definition.ObjectKind.INDEX && cursor.accept("set", "schema")) {
            return new Definition.AlterTable(kind, name, ifExists, List.of(new AlterAction.SetSchema(cursor.name())));
        }
        if (kind == Definition.ObjectKind.SEQUENCE && !cursor.at("rename", "to") && !cursor.at("set")) {
            refuseAny(OTHER_ACTIONS);
            if (cursor.atEnd()) {
                throw cursor.syntaxError();
            }
            return new Definition.AlterSequence(name, ifExists, SequenceParser.options(cursor));
        }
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
        if (cursor.accept("disable", "row", "level", "security")
                || cursor.accept("no", "force", "row", "level", "security")
                || cursor.accept("replica", "identity", "default")) {
            return new AlterAction.Nothing();
        }
        if (cursor.accept("owner", "to")) {
            return new AlterAction.SetOwner(RoleParser.role(cursor));
        }
        if (TriggerParser.isAtSwitch(cursor)) {
            return new TriggerParser(cursor).enableOrDisable();
        }
        refuseAny(OTHER_ACTIONS);
        return switch (cursor.expectAny("add", "drop", "alter", "set", "reset", "validate", "cluster")) {
            case "add" -> add(table);
            case "drop" -> drop();
            case "alter" ->
                cursor.accept("constraint")
                        ? new AlterAction.AlterConstraint(
                                cursor.name(), constraints.attributes(false).timing())
                        : alterColumn();
            case "set" -> set();
            case "validate" -> {
                cursor.expect("constraint");
                yield new AlterAction.ValidateConstraint(cursor.name());
            }
            case "reset" -> new AlterAction.ResetOptions(Options.storage(cursor));
            default -> {
                cursor.expect("on");
                yield new AlterAction.ClusterOn(cursor.name());
            }
        };
    }

    private AlterAction set() {
        if (cursor.accept("without", "oids") || Options.tablespace(cursor)) {
            return new AlterAction.Nothing();
        }
        if (cursor.at("logged") || cursor.at("unlogged")) {
            return new AlterAction.SetLogged(cursor.next().is("logged"));
        }
        if (cursor.acceptPhrase("without", "cluster")) {
            return new AlterAction.ClusterOn(null);
        }
        if (cursor.acceptPhrase("access", "method")) {
            return new AlterAction.SetAccessMethod(
                    cursor.accept("default") ? null : cursor.name(), Options.optionalStorage(cursor));
        }
        if (cursor.at("with") || cursor.at("distributed")) {
            List<Option> options = Options.optionalStorage(cursor);
            return new AlterAction.SetDistribution(tables.distribution(), options);
        }
        return new AlterAction.SetOptions(Options.storage(cursor));
    }

    private AlterAction add(QualifiedName table) {
        if (constraints.atTableConstraint()) {
            return new AlterAction.AddConstraint(constraints.tableConstraint());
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
        if (cursor.atSignedNumber()) {
            throw cursor.notSupported("a statistics target for a column of an index");
        }
        String column = cursor.name();
        if (cursor.accept("drop", "expression")) {
            return new AlterAction.DropExpression(column, cursor.accept("if", "exists"));
        }
        if (cursor.accept("set", "expression", "as")) {
            return new AlterAction.SetExpression(column, cursor.parenthesized(() -> QueryParser.expression(cursor)));
        }
        if (cursor.accept("set", "encoding")) {
            return new AlterAction.SetEncoding(column, Options.storage(cursor));
        }
        if (cursor.at("set", "(") || cursor.at("reset")) {
            boolean reset = cursor.next().is("reset");
            return new AlterAction.SetColumnOptions(column, Options.storage(cursor), reset);
        }
        cursor.refuse("options");
        if (cursor.acceptPhrase("add", "generated")) {
            return new AlterAction.AddIdentity(column, SequenceParser.identity(cursor));
        }
        if (cursor.accept("drop", "identity")) {
            return new AlterAction.DropIdentity(column, cursor.accept("if", "exists"));
        }
        if (SequenceParser.atIdentityChange(cursor)) {
            return SequenceParser.identityChange(cursor, column);
        }
        if (cursor.accept("type") || cursor.accept("set", "data", "type")) {
            TypeName type = TypeNameParser.parse(cursor);
            return new AlterAction.SetType(
                    column,
                    type,
                    cursor.accept("collate") ? cursor.qualifiedName() : null,
                    cursor.accept("using") ? QueryParser.expression(cursor) : null);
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
            case "default" -> new AlterAction.SetDefault(column, QueryParser.expression(cursor));
            case "storage" -> new AlterAction.SetStorage(column, cursor.label());
            case "compression" -> new AlterAction.SetCompression(column, cursor.label());
            default -> new AlterAction.SetStatistics(column, cursor.accept("default") ? -1 : cursor.signedInteger());
        };
    }
}
