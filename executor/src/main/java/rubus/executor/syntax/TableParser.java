package rubus.executor.syntax;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.query.QueryParser;
import rubus.executor.syntax.query.TypeNameParser;
import rubus.executor.syntax.tree.ColumnDefinition;
import rubus.executor.syntax.tree.Constraint;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.DistributedBy;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.SourceExpression;
import rubus.executor.syntax.tree.TypeName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Parses CREATE TABLE, and the columns and constraints that ALTER TABLE adds.
final class TableParser {
    private static final Set<String> CONSTRAINT_WORDS = Set.of("constraint", "primary", "unique", "check", "foreign");

    private final TokenCursor cursor;

    TableParser(TokenCursor cursor) {
        this.cursor = cursor;
    }

    static SourceExpression source(TokenCursor cursor, Function<TokenCursor, ValueExpression> rule) {
        int start = cursor.mark();
        return new SourceExpression(rule.apply(cursor), cursor.textSince(start));
    }

    /// Takes the clause if it says what is so anyway.
    static void nullsDistinct(TokenCursor cursor) {
        cursor.refuse("nulls", "not", "distinct");
        cursor.acceptPhrase("nulls", "distinct");
    }

    /// Begins after the word TABLE.
    Definition createTable(Definition.Persistence persistence) {
        boolean ifNotExists = DefinitionParser.ifNotExists(cursor);
        QualifiedName name = cursor.qualifiedName();
        cursor.refuse("of");
        cursor.refuse("partition", "of");
        boolean fromQuery = !cursor.at("(")
                || (cursor.peek(1).isName()
                        && (cursor.peek(2).is(",") || cursor.peek(2).is(")")));
        List<Identifier> names = fromQuery ? cursor.optionalColumns() : List.of();
        List<ColumnDefinition> columns = new ArrayList<>();
        List<Constraint> constraints = new ArrayList<>();
        List<Definition.ColumnEncoding> encodings = new ArrayList<>();
        if (!fromQuery) {
            elements(name, columns, constraints, encodings);
        }
        cursor.refuse("inherits");
        cursor.refuse("partition", "by");
        String accessMethod = cursor.accept("using") ? cursor.name() : null;
        List<Option> options = cursor.acceptPhrase("without", "oids") ? List.of() : Options.optionalStorage(cursor);
        cursor.refuse("on", "commit");
        cursor.refuse("tablespace");
        Query query = fromQuery ? query() : null;
        boolean withData = !fromQuery || withData();
        Definition.NewTable table =
                new Definition.NewTable(name, persistence, ifNotExists, accessMethod, options, distribution());
        cursor.refuse("partition", "by");
        return query == null
                ? new Definition.CreateTable(
                        table, List.copyOf(columns), List.copyOf(constraints), List.copyOf(encodings))
                : new Definition.CreateTableAs(table, names, query, withData);
    }

    boolean atConstraint() {
        return CONSTRAINT_WORDS.contains(cursor.key()) || cursor.at("exclude", "(") || cursor.at("exclude", "using");
    }

    Constraint tableConstraint() {
        int position = cursor.position();
        String name = cursor.accept("constraint") ? cursor.name() : null;
        cursor.refuse("foreign", "key");
        cursor.refuse("exclude");
        Constraint constraint = constraint(name, null, position);
        do {
            cursor.refuse("not", "valid");
        } while (timing());
        return constraint;
    }

    ColumnDefinition column(QualifiedName table) {
        Identifier name = cursor.identifier();
        TypeName type = TypeNameParser.parse(cursor);
        String storage = cursor.accept("storage") ? cursor.label() : null;
        String compression = cursor.accept("compression") ? cursor.label() : null;
        String subject = " for column \"" + name.name() + "\" of table \"" + table.name() + '"';
        Boolean notNull = null;
        SourceExpression defaultValue = null;
        QualifiedName collation = null;
        List<Option> encoding = List.of();
        List<Constraint> constraints = new ArrayList<>();
        while (!cursor.atEnd() && !cursor.at(",") && !cursor.at(")")) {
            int position = cursor.position();
            String constraintName = cursor.accept("constraint") ? cursor.name() : null;
            cursor.refuse("references");
            cursor.refuse("generated");
            if (cursor.at("null") || cursor.at("not", "null")) {
                boolean negated = cursor.accept("not");
                cursor.next();
                if (notNull != null && notNull != negated) {
                    throw new SqlException(SYNTAX_ERROR, "conflicting NULL/NOT NULL declarations" + subject)
                            .at(position);
                }
                notNull = negated;
            } else if (cursor.accept("default")) {
                if (defaultValue != null) {
                    throw new SqlException(SYNTAX_ERROR, "multiple default values specified" + subject).at(position);
                }
                defaultValue = source(cursor, QueryParser::restrictedExpression);
            } else if (collation == null && cursor.accept("collate")) {
                collation = cursor.qualifiedName();
            } else if (encoding.isEmpty() && cursor.accept("encoding")) {
                encoding = Options.storage(cursor);
            } else if (!timing()) {
                constraints.add(constraint(constraintName, name, position));
            }
        }
        return new ColumnDefinition(
                name,
                type,
                Boolean.TRUE.equals(notNull),
                defaultValue,
                List.copyOf(constraints),
                collation,
                compression,
                storage,
                encoding);
    }

    private void elements(
            QualifiedName table,
            List<ColumnDefinition> columns,
            List<Constraint> constraints,
            List<Definition.ColumnEncoding> encodings) {
        cursor.expect("(");
        for (boolean more = !cursor.at(")"); more; more = cursor.accept(",")) {
            if (cursor.at("like")) {
                throw cursor.notSupported("CREATE TABLE (LIKE ...)");
            }
            if (cursor.at("column") || cursor.at("default", "column")) {
                boolean isDefault = cursor.accept("default");
                cursor.expect("column");
                String name = isDefault ? null : cursor.name();
                cursor.expect("encoding");
                encodings.add(new Definition.ColumnEncoding(name, Options.storage(cursor)));
            } else if (atConstraint()) {
                constraints.add(tableConstraint());
            } else {
                columns.add(column(table));
            }
        }
        cursor.expect(")");
    }

    /// @param column the column that the constraint is written on; otherwise a key lists its columns
    private Constraint constraint(@Nullable String name, @Nullable Identifier column, int position) {
        if (cursor.accept("check")) {
            SourceExpression condition = cursor.parenthesized(() -> source(cursor, QueryParser::expression));
            cursor.refuse("no", "inherit");
            return new Constraint.Check(name, condition, position);
        }
        boolean primary = cursor.acceptPhrase("primary", "key");
        if (!primary) {
            cursor.expect("unique");
            nullsDistinct(cursor);
        }
        cursor.refuse("using", "index");
        List<Identifier> columns = column == null ? cursor.parenthesizedList(cursor::identifier) : List.of(column);
        cursor.refuse("include");
        List<Option> options = Options.optionalStorage(cursor);
        cursor.refuse("using", "index", "tablespace");
        return new Constraint.Key(name, primary, columns, options, position);
    }

    /// Takes a clause that says that a constraint is checked at once, as all are.
    private boolean timing() {
        cursor.refuse("deferrable");
        cursor.refuse("initially", "deferred");
        return cursor.acceptPhrase("not", "deferrable") || cursor.acceptPhrase("initially", "immediate");
    }

    private Query query() {
        cursor.expect("as");
        cursor.refuse("execute");
        return QueryParser.query(cursor);
    }

    private boolean withData() {
        if (!cursor.accept("with")) {
            return true;
        }
        boolean withData = !cursor.accept("no");
        cursor.expect("data");
        return withData;
    }

    private @Nullable DistributedBy distribution() {
        if (!cursor.accept("distributed")) {
            return null;
        }
        return switch (cursor.expectAny("by", "randomly", "replicated")) {
            case "by" -> new DistributedBy.Columns(cursor.parenthesizedList(cursor::identifier));
            case "randomly" -> new DistributedBy.Randomly();
            default -> new DistributedBy.Replicated();
        };
    }
}
