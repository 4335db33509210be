package rubus.executor.syntax;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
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
import rubus.executor.syntax.tree.PartitionClauses;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.TypeName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Parses CREATE TABLE, and the columns and constraints that ALTER TABLE adds.
final class TableParser {
    private final TokenCursor cursor;
    private final ConstraintParser rules;

    TableParser(TokenCursor cursor) {
        this.cursor = cursor;
        this.rules = new ConstraintParser(cursor);
    }

    /// Begins after the word TABLE.
    Definition createTable(Definition.Persistence persistence) {
        boolean ifNotExists = DefinitionParser.ifNotExists(cursor);
        QualifiedName name = cursor.qualifiedName();
        cursor.refuse("of");
        QualifiedName parent = cursor.acceptPhrase("partition", "of") ? cursor.qualifiedName() : null;
        boolean fromQuery = parent == null
                && (!cursor.at("(")
                        || (cursor.peek(1).isName()
                                && (cursor.peek(2).is(",") || cursor.peek(2).is(")"))));
        List<Identifier> names = fromQuery ? cursor.optionalColumns() : List.of();
        List<ColumnDefinition> columns = new ArrayList<>();
        List<Constraint> constraints = new ArrayList<>();
        List<Definition.ColumnEncoding> encodings = new ArrayList<>();
        List<Definition.Like> likes = new ArrayList<>();
        if (parent != null) {
            partitionElements(name, columns, constraints);
        } else if (!fromQuery) {
            elements(name, columns, constraints, encodings, likes);
        }
        PartitionParser partitions = new PartitionParser(cursor);
        PartitionClauses.Bound bound = parent == null ? null : partitions.bound();
        cursor.refuse("inherits");
        PartitionClauses.Key key = fromQuery ? null : partitions.optionalKey();
        String accessMethod = cursor.accept("using") ? cursor.name() : null;
        List<Option> options = cursor.acceptPhrase("without", "oids") ? List.of() : Options.optionalStorage(cursor);
        Definition.OnCommit onCommit =
                cursor.acceptPhrase("on", "commit") ? cursor.expectConstant(Definition.OnCommit.class) : null;
        Options.tablespace(cursor);
        Query query = fromQuery ? query() : null;
        boolean withData = !fromQuery || withData();
        Definition.NewTable table = new Definition.NewTable(
                name, persistence, ifNotExists, accessMethod, options, distribution(), onCommit);
        // Cloudberry also takes the key at the end.
        key = key != null || fromQuery ? key : partitions.optionalKey();
        return query == null
                ? new Definition.CreateTable(
                        table,
                        List.copyOf(columns),
                        List.copyOf(constraints),
                        List.copyOf(encodings),
                        List.copyOf(likes),
                        new PartitionClauses(parent, bound, key))
                : new Definition.CreateTableAs(table, names, query, withData);
    }

    ColumnDefinition column(QualifiedName table) {
        return column(table, cursor.identifier(), TypeNameParser.parse(cursor));
    }

    /// A partition's columns come from its parent, so the list only adds to them and gives no types.
    private void partitionElements(QualifiedName table, List<ColumnDefinition> columns, List<Constraint> constraints) {
        if (!cursor.accept("(")) {
            return;
        }
        do {
            if (rules.atTableConstraint()) {
                constraints.add(rules.tableConstraint());
            } else {
                Identifier name = cursor.identifier();
                cursor.acceptPhrase("with", "options");
                columns.add(column(table, name, new TypeName(QualifiedName.system("unknown", 0), List.of(), false)));
            }
        } while (cursor.accept(","));
        cursor.expect(")");
    }

    private ColumnDefinition column(QualifiedName table, Identifier name, TypeName type) {
        String storage = cursor.accept("storage") ? cursor.label() : null;
        String compression = cursor.accept("compression") ? cursor.label() : null;
        String subject = " for column \"" + name.name() + "\" of table \"" + table.name() + '"';
        Boolean notNull = null;
        ValueExpression defaultValue = null;
        ColumnDefinition.Identity identity = null;
        ValueExpression generated = null;
        QualifiedName collation = null;
        List<Option> encoding = List.of();
        List<Constraint> constraints = new ArrayList<>();
        while (!cursor.atEnd() && !cursor.at(",") && !cursor.at(")")) {
            int position = cursor.position();
            String constraintName = cursor.accept("constraint") ? cursor.name() : null;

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
                defaultValue = QueryParser.restrictedExpression(cursor);
            } else if (cursor.at("generated", "by", "default", "as", "(")) {
                throw new SqlException(SYNTAX_ERROR, "for a generated column, GENERATED ALWAYS must be specified")
                        .at(cursor.peek(1).position());
            } else if (cursor.accept("generated", "always", "as", "(")) {
                if (generated != null) {
                    throw new SqlException(SYNTAX_ERROR, "multiple generation clauses specified" + subject)
                            .at(position);
                }
                generated = QueryParser.expression(cursor);
                cursor.expect(")");
                cursor.refuse("virtual");
                cursor.expect("stored");
            } else if (cursor.accept("generated")) {
                if (identity != null) {
                    throw new SqlException(SYNTAX_ERROR, "multiple identity specifications" + subject).at(position);
                }
                identity = SequenceParser.identity(cursor);
            } else if (collation == null && cursor.accept("collate")) {
                collation = cursor.qualifiedName();
            } else if (encoding.isEmpty() && cursor.accept("encoding")) {
                encoding = Options.storage(cursor);
            } else {
                constraints.add(rules.columnConstraint(constraintName, name, position));
            }
            if (generated != null && (identity != null || defaultValue != null || type.serialType() != null)) {
                throw new SqlException(
                                SYNTAX_ERROR,
                                "both " + (identity != null ? "identity" : "default")
                                        + " and generation expression specified" + subject)
                        .at(position);
            }
            if (identity != null && defaultValue != null) {
                throw new SqlException(SYNTAX_ERROR, "both default and identity specified" + subject).at(position);
            }
            if ((identity != null || type.serialType() != null) && Boolean.FALSE.equals(notNull)) {
                throw new SqlException(SYNTAX_ERROR, "conflicting NULL/NOT NULL declarations" + subject).at(position);
            }
            if (type.serialType() != null && (identity != null || defaultValue != null)) {
                String problem =
                        identity != null ? "both default and identity specified" : "multiple default values specified";
                throw new SqlException(SYNTAX_ERROR, problem + subject);
            }
        }
        return new ColumnDefinition(
                name,
                type,
                Boolean.TRUE.equals(notNull),
                defaultValue,
                identity,
                generated,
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
            List<Definition.ColumnEncoding> encodings,
            List<Definition.Like> likes) {
        cursor.expect("(");
        for (boolean more = !cursor.at(")"); more; more = cursor.accept(",")) {
            if (cursor.accept("like")) {
                likes.add(like(columns.size()));
            } else if (cursor.at("column") || cursor.at("default", "column")) {
                boolean isDefault = cursor.accept("default");
                cursor.expect("column");
                String name = isDefault ? null : cursor.name();
                cursor.expect("encoding");
                encodings.add(new Definition.ColumnEncoding(name, Options.storage(cursor)));
            } else if (rules.atTableConstraint()) {
                constraints.add(rules.tableConstraint());
            } else {
                columns.add(column(table));
            }
        }
        cursor.expect(")");
    }

    private Definition.Like like(int place) {
        QualifiedName table = cursor.qualifiedName();
        Set<Definition.Included> included = EnumSet.noneOf(Definition.Included.class);
        while (cursor.at("including") || cursor.at("excluding")) {
            boolean includes = cursor.next().is("including");
            List<Definition.Included> named = cursor.accept("all")
                    ? List.of(Definition.Included.values())
                    : List.of(cursor.expectConstant(Definition.Included.class));
            named.forEach(includes ? included::add : included::remove);
        }
        return new Definition.Like(table, included, place);
    }

    private Query query() {
        cursor.expect("as");
        cursor.refuse("execute");
        return QueryParser.query(cursor);
    }

    boolean withData() {
        if (!cursor.accept("with")) {
            return true;
        }
        boolean withData = !cursor.accept("no");
        cursor.expect("data");
        return withData;
    }

    @Nullable
    DistributedBy distribution() {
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
