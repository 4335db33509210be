package rubus.executor.syntax.query;

import static rubus.executor.syntax.query.ExpressionConverter.orEmpty;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.WindowDefinition;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.delete.Delete;
import net.sf.jsqlparser.statement.delete.ParenthesedDelete;
import net.sf.jsqlparser.statement.insert.Insert;
import net.sf.jsqlparser.statement.insert.InsertConflictAction;
import net.sf.jsqlparser.statement.insert.ParenthesedInsert;
import net.sf.jsqlparser.statement.select.ExceptOp;
import net.sf.jsqlparser.statement.select.IntersectOp;
import net.sf.jsqlparser.statement.select.OrderByElement;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.Select;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperation;
import net.sf.jsqlparser.statement.select.SetOperationList;
import net.sf.jsqlparser.statement.select.Values;
import net.sf.jsqlparser.statement.select.WithItem;
import net.sf.jsqlparser.statement.update.ParenthesedUpdate;
import net.sf.jsqlparser.statement.update.Update;
import net.sf.jsqlparser.statement.update.UpdateSet;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.GroupingItem;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.Plannable;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.QueryBody;
import rubus.executor.syntax.tree.SortKey;
import rubus.executor.syntax.tree.Target;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.executor.syntax.tree.With;
import rubus.storage.error.SqlException;

/// Turns the library's statements into ours.
final class StatementConverter {
    private final Pieces pieces;
    private final ExpressionConverter expressions;
    private final FromConverter from;

    StatementConverter(Pieces pieces) {
        this.pieces = pieces;
        this.expressions = new ExpressionConverter(pieces, this);
        this.from = new FromConverter(pieces, expressions);
    }

    Plannable statement(Object node) {
        return switch (node) {
            case Select select -> query(select);
            case ParenthesedInsert insert -> insert(insert.getInsert());
            case ParenthesedUpdate update -> update(update.getUpdate());
            case ParenthesedDelete delete -> delete(delete.getDelete());
            case Insert insert -> insert(insert);
            case Update update -> update(update);
            case Delete delete -> delete(delete);
            default -> throw Pieces.unexpected();
        };
    }

    /// Clauses outside parentheses join those inside, so `(SELECT ... LIMIT 1) ORDER BY a` sorts before it limits.
    Query query(Select select) {
        Query inner = switch (select) {
            case ParenthesedSelect group -> query(group.getSelect());
            case PlainSelect plain -> Query.of(select(plain));
            case Values values ->
                Query.of(new QueryBody.Values(values.getExpressions().stream()
                        .flatMap(row -> expressions.piece(row) instanceof Piece.Rows constants
                                ? constants.rows().stream()
                                : Stream.of(expressions.arguments(row).values()))
                        .toList()));
            case SetOperationList list -> setOperations(list);
            default -> throw Pieces.unexpected();
        };
        With with = with(select.getWithItemsList());
        if (!with.tables().isEmpty() && !inner.with().tables().isEmpty()) {
            throw repeated("WITH", with.tables().getFirst().name().position());
        }
        return withResultClauses(
                with.tables().isEmpty() ? inner.with() : with, inner, orEmpty(select.getOrderByElements()));
    }

    private Query withResultClauses(With with, Query inner, List<OrderByElement> elements) {
        List<SortKey> orderBy = new ArrayList<>(inner.orderBy());
        List<Query.Locking> locking = new ArrayList<>(inner.locking());
        ValueExpression limit = inner.limit();
        ValueExpression offset = inner.offset();
        boolean withTies = inner.withTies();
        for (OrderByElement element : elements) {
            Piece piece = expressions.piece(element.getExpression());
            if (piece instanceof Piece.Lock lock) {
                locking.add(lock.clause());
            } else if (piece == Piece.Mark.OFFSET) {
                offset = onlyValue("OFFSET", offset, element);
            } else if (piece != null) {
                limit = onlyValue("LIMIT", limit, element);
                withTies = piece == Piece.Mark.LIMIT_WITH_TIES;
            } else {
                orderBy.add(expressions.sortKey(element));
                if (!inner.orderBy().isEmpty()) {
                    throw repeated("ORDER BY", orderBy.getLast().expression().position());
                }
            }
        }
        if (withTies && orderBy.isEmpty()) {
            throw new SqlException(SYNTAX_ERROR, "WITH TIES cannot be specified without ORDER BY clause");
        }
        if (withTies && locking.stream().anyMatch(clause -> clause.waiting() == Query.Waiting.SKIP_LOCKED)) {
            throw new SqlException(SYNTAX_ERROR, "SKIP LOCKED and WITH TIES options cannot be used together");
        }
        return new Query(with, inner.body(), List.copyOf(orderBy), limit, withTies, offset, List.copyOf(locking));
    }

    private ValueExpression onlyValue(String clause, @Nullable ValueExpression earlier, OrderByElement element) {
        ValueExpression value = expressions.arguments(element.getExpression()).first();
        if (earlier != null) {
            throw repeated(clause, value.position());
        }
        return value;
    }

    private static SqlException repeated(String clause, int position) {
        return new SqlException(SYNTAX_ERROR, "multiple " + clause + " clauses not allowed").at(position);
    }

    private With with(@Nullable List<WithItem<?>> items) {
        List<With.CommonTable> tables = new ArrayList<>();
        boolean recursive = false;
        for (WithItem<?> item : orEmpty(items)) {
            if (pieces.get(item.getAliasName()) instanceof Piece.CommonTable table) {
                tables.add(new With.CommonTable(
                        table.name(),
                        table.columns(),
                        table.materialized(),
                        statement(item.getParenthesedStatement()),
                        table.search(),
                        table.cycle()));
            }
            recursive |= item.isRecursive();
        }
        return new With(recursive, List.copyOf(tables));
    }

    private Query setOperations(SetOperationList list) {
        Query first = query(list.getSelects().getFirst());
        List<SetOperations.Step> steps = new ArrayList<>();
        for (SetOperation operation : list.getOperations()) {
            QueryBody.SetOperator operator = switch (operation) {
                case IntersectOp _ -> QueryBody.SetOperator.INTERSECT;
                case ExceptOp _ -> QueryBody.SetOperator.EXCEPT;
                default -> QueryBody.SetOperator.UNION;
            };
            steps.add(new SetOperations.Step(
                    operator,
                    "all".equalsIgnoreCase(operation.getModifier()),
                    query(list.getSelects().get(steps.size() + 1))));
        }
        return SetOperations.group(first, steps);
    }

    private QueryBody select(PlainSelect select) {
        boolean distinct = select.getDistinct() != null;
        List<?> groupBy =
                select.getGroupBy() == null ? List.of() : select.getGroupBy().getGroupByExpressionList();
        boolean groupDistinct =
                !groupBy.isEmpty() && expressions.piece(groupBy.getFirst()) == Piece.Mark.GROUP_BY_DISTINCT;
        return new QueryBody.Select(
                distinct,
                distinct
                        ? targets(select.getDistinct().getOnSelectItems()).stream()
                                .map(Target::expression)
                                .toList()
                        : List.of(),
                targets(select.getSelectItems()),
                from.items(select.getFromItem(), select.getJoins()),
                expressions.optional(select.getWhere()),
                groupBy.stream()
                        .skip(groupDistinct ? 1 : 0)
                        .map(this::groupingItem)
                        .toList(),
                groupDistinct,
                expressions.optional(select.getHaving()),
                orEmpty(select.getWindowDefinitions()).stream()
                        .map(this::namedWindow)
                        .toList());
    }

    private List<Target> targets(@Nullable List<SelectItem<?>> items) {
        List<Target> targets = new ArrayList<>();
        for (SelectItem<?> item : orEmpty(items)) {
            if (expressions.piece(item.getExpression()) != Piece.Mark.NOTHING) {
                String alias = item.getAlias() == null
                        ? null
                        : pieces.get(item.getAliasName(), Piece.Label.class).name();
                targets.add(new Target(expressions.expression(item.getExpression()), alias));
            }
        }
        return List.copyOf(targets);
    }

    private GroupingItem groupingItem(Object node) {
        if (node instanceof Function call && expressions.piece(call) instanceof Piece.GroupingSets sets) {
            return new GroupingItem.Sets(
                    sets.kind(),
                    call.getParameters().stream().map(this::groupingItem).toList(),
                    sets.position());
        }
        return new GroupingItem.Key(expressions.expression(node));
    }

    private QueryBody.NamedWindow namedWindow(WindowDefinition definition) {
        Piece.WindowName named = pieces.get(definition.getWindowName(), Piece.WindowName.class);
        return new QueryBody.NamedWindow(named.name(), named.complete().apply(expressions.window(definition)));
    }

    private Piece.Written written(Table table) {
        return pieces.get(table.getName(), Piece.Written.class);
    }

    private Modification insert(Insert insert) {
        Piece.Written written = written(insert.getTable());
        return new Modification.Insert(
                with(insert.getWithItemsList()),
                written.table(),
                written.columns(),
                written.overriding(),
                insert.isOnlyDefaultValues() ? null : query(insert.getSelect()),
                insert.getConflictAction() == null ? null : onConflict(insert),
                targets(insert.getReturningClause()));
    }

    private Modification.OnConflict onConflict(Insert insert) {
        Piece.Conflict conflict = pieces.get(insert.getConflictTarget().getConstraintName(), Piece.Conflict.class);
        InsertConflictAction action = insert.getConflictAction();
        return new Modification.OnConflict(
                conflict.keys(),
                conflict.where(),
                conflict.constraint(),
                assignments(action.getUpdateSets()),
                expressions.optional(action.getWhereExpression()),
                conflict.position());
    }

    private Modification update(Update update) {
        return new Modification.Update(
                with(update.getWithItemsList()),
                written(update.getTable()).table(),
                assignments(update.getUpdateSets()),
                from.items(update.getFromItem(), update.getJoins()),
                expressions.optional(update.getWhere()),
                targets(update.getReturningClause()));
    }

    private List<Modification.Assignment> assignments(@Nullable List<UpdateSet> sets) {
        return orEmpty(sets).stream()
                .map(set -> pieces.get(set.getColumn(0).getColumnName(), Piece.Assigned.class)
                        .build()
                        .apply(expressions.expression(set.getValue(0))))
                .toList();
    }

    private Modification delete(Delete delete) {
        List<FromItem> using = List.of();
        for (Object item : orEmpty(delete.getUsingFromItemList())) {
            ParenthesedFromItem group = Pieces.expect(item, ParenthesedFromItem.class);
            using = from.items(group.getFromItem(), group.getJoins());
        }
        if (pieces.get(delete.getTable().getName()) instanceof Piece.Merged merge) {
            return new Modification.Merge(
                    with(delete.getWithItemsList()),
                    merge.table(),
                    using.getFirst(),
                    merge.on(),
                    merge.clauses(),
                    targets(delete.getReturningClause()));
        }
        return new Modification.Delete(
                with(delete.getWithItemsList()),
                written(delete.getTable()).table(),
                using,
                expressions.optional(delete.getWhere()),
                targets(delete.getReturningClause()));
    }
}
