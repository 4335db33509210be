package rubus.executor.deparse;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.ViewQuery;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeContext;
import rubus.executor.analysis.Analyzer;
import rubus.executor.logical.Spellings;
import rubus.executor.syntax.tree.TypeName;

/// How a printed query names the objects that it uses, and the list of those.
final class QueryStyle {
    private final FunctionContext context;
    private final ExpressionPrinter.Layout layout;
    private final Set<Integer> relations = new LinkedHashSet<>();
    private final Set<ObjectAddress> columns = new LinkedHashSet<>();

    /// @param layout flat for the text that the catalog keeps
    QueryStyle(FunctionContext context, ExpressionPrinter.Layout layout) {
        this.context = context;
        this.layout = layout;
    }

    boolean isStored() {
        return layout == ExpressionPrinter.Layout.FLAT;
    }

    boolean isPretty() {
        return layout == ExpressionPrinter.Layout.PRETTY;
    }

    ExpressionPrinter printer(Spellings spellings, ExpressionPrinter.Leaves leaves) {
        TypeContext formats = isStored() ? new StoredExpressions.FixedFormats(context) : context;
        return new ExpressionPrinter(context.functions(), formats, spellings, layout, leaves);
    }

    /// @param isHidden whether a WITH query in sight has its name
    String relation(TableDescriptor relation, boolean isHidden) {
        relations.add(relation.oid());
        if (isStored()) {
            return ViewQuery.BY_OID + ".\"" + Integer.toUnsignedString(relation.oid()) + '"';
        }
        return isHidden
                ? relation.relation().qualifiedName()
                : context.catalog().displayName(relation.relation());
    }

    String function(Function function) {
        return printer(Spellings.ignored(), _ -> null).nameOf(function);
    }

    String field(SqlType record, String name) {
        return printer(Spellings.ignored(), _ -> null).nameOf(record, name);
    }

    String type(TypeName name) {
        return printer(Spellings.ignored(), _ -> null).nameOf(Analyzer.type(name, context.catalog()));
    }

    /// Notes the use of the column at a place among a relation's live ones.
    void uses(TableDescriptor relation, int place) {
        columns.add(ObjectAddress.ofColumn(
                relation.oid(), relation.liveColumns().get(place).index()));
    }

    /// The columns that have been named, and the relations of which none has.
    List<ObjectAddress> used() {
        Set<Integer> byColumns = columns.stream().map(ObjectAddress::oid).collect(Collectors.toSet());
        return Stream.concat(
                        columns.stream(),
                        relations.stream()
                                .filter(oid -> !byColumns.contains(oid))
                                .map(ObjectAddress::ofRelation))
                .toList();
    }
}
