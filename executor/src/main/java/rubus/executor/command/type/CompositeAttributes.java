package rubus.executor.command.type;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.DistributionPolicy;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.Analyzer;
import rubus.executor.analysis.typing.Names;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.command.relation.ColumnChanges;
import rubus.executor.command.relation.NewColumns;
import rubus.executor.command.removal.Removal;
import rubus.executor.syntax.tree.TypeStatement;
import rubus.storage.error.SqlException;

/// Makes and changes the relation, without rows, whose columns are the attributes of a composite type.
final class CompositeAttributes {
    private final CommandContext context;
    private final CatalogEditor editor;

    CompositeAttributes(CommandContext context) {
        this.context = context;
        this.editor = new CatalogEditor(context);
    }

    static TableDefinition definition(Relation relation, List<ColumnDescriptor> columns) {
        return new TableDefinition(
                relation,
                0,
                0,
                Map.of(),
                List.copyOf(columns),
                List.of(),
                List.of(),
                DistributionPolicy.COORDINATOR,
                null);
    }

    void create(TypeStatement.CreateComposite statement) {
        List<ColumnDescriptor> columns = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (TypeStatement.Attribute attribute : statement.attributes()) {
            if (!names.add(attribute.name())) {
                throw ColumnDescriptor.repeated(attribute.name());
            }
            columns.add(column(columns.size(), attribute));
        }
        editor.create(definition(
                requireNonNull(new Targets(context).newRelation(statement.name(), RelationKind.COMPOSITE_TYPE, false)),
                columns));
    }

    void change(TableDescriptor type, TypeStatement.AttributeChange change) {
        List<ColumnDescriptor> columns = new ArrayList<>(type.columns());
        switch (change) {
            case TypeStatement.AddAttribute(TypeStatement.Attribute added) -> {
                requireFree(type, added.name());
                columns.add(column(columns.size(), added));
            }
            case TypeStatement.RetypeAttribute(TypeStatement.Attribute changed) -> {
                int index = type.requireColumn(changed.name()).index();
                columns.set(index, column(index, changed));
            }
            case TypeStatement.RenameAttribute(String from, String to) -> {
                ColumnDescriptor column = type.requireColumn(from);
                requireFree(type, to);
                columns.set(column.index(), column.withName(to));
            }
            case TypeStatement.DropAttribute drop -> {
                drop(type, drop);
                return;
            }
        }
        editor.alter(type, definition(type.relation(), columns));
    }

    private void drop(TableDescriptor type, TypeStatement.DropAttribute drop) {
        ColumnDescriptor column;
        try {
            column = type.requireColumn(drop.name());
        } catch (SqlException e) {
            new Targets(context).failOrSkip(e, drop.ifExists());
            return;
        }
        new Removal(context).drop(List.of(ObjectAddress.ofColumn(type.oid(), column.index())), drop.cascade());
    }

    private ColumnDescriptor column(int index, TypeStatement.Attribute attribute) {
        SqlType type = Analyzer.type(attribute.type(), context.catalog());
        if (attribute.collation() != null) {
            Names.checkCollation(attribute.collation(), type.type(), 0);
        }
        return new NewColumns(context).describe(index, attribute.name(), type);
    }

    private static void requireFree(TableDescriptor type, String name) {
        if (type.liveColumns().stream().anyMatch(column -> column.name().equals(name))) {
            throw ColumnChanges.duplicate(type, name);
        }
    }
}
