package rubus.catalog.system;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_TABLE_DEFINITION;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.Dependency;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TypeDefinition;
import rubus.catalog.type.DataType;
import rubus.catalog.type.user.CompositeType;
import rubus.catalog.type.user.DomainType;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;

/// Changes users' types, in a session's transaction. A composite type is changed through its relation.
public final class TypeEditor {
    /// A column in which values of a type are stored.
    ///
    /// @param isWhole whether the values are the column's own, and not elements or fields of them
    public record Use(Relation table, int column, boolean isWhole) {}

    private final FunctionContext session;
    private final SessionCatalog catalog;
    private final Dependencies dependencies;

    public TypeEditor(FunctionContext session) {
        this.session = session;
        this.catalog = SessionCatalog.of(session);
        this.dependencies = new Dependencies(session);
    }

    /// Creates, changes or, if there is no new definition, drops a type and its array type.
    public void write(@Nullable TypeDefinition before, @Nullable TypeDefinition after) {
        catalog.edits().add(session.transaction(), Set.of(TypeRows.TYPE.oid()));
        new TypeWriter(catalog.shared().store(), session.transaction()).write(before, after);
    }

    /// Locks a user's type, and tells what it is once nobody else can change it in a way that the mode excludes.
    public TypeDefinition lock(DataType type, LockMode mode) {
        dependencies.lock(ObjectAddress.Kind.TYPE.address(type.oid()), mode);
        TypeDefinition definition = catalog.typeDefinition(type.oid());
        if (definition == null) {
            throw new SqlException(UNDEFINED_OBJECT, "type \"" + type.name() + "\" does not exist");
        }
        return definition;
    }

    /// Keeps a type from being dropped, so that something can come to depend on it.
    public void hold(DataType type) {
        if (type.isUserDefined()) {
            lock(type, LockMode.ACCESS_SHARE);
        }
    }

    /// The domain that has a constraint, if any has.
    public @Nullable TypeDefinition constrainedBy(int constraint) {
        return catalog.typeDefinition(catalog.read(reader -> reader.types().constrainedBy(constraint)));
    }

    public List<Use> storedUses(DataType type) {
        List<Use> uses = new ArrayList<>();
        collectUses(type.oid(), true, uses);
        uses.sort(Comparator.<Use>comparingInt(use -> use.table.oid()).thenComparingInt(Use::column));
        return uses;
    }

    private void collectUses(int type, boolean isWhole, List<Use> uses) {
        for (Dependency each : dependencies.on(ObjectAddress.Kind.TYPE.address(type))) {
            ObjectAddress user = each.dependent();
            Relation table = user.column() == 0 ? null : catalog.relation(user.oid());
            DataType container = table == null ? null : catalog.rowType(table.oid());
            if (user.kind() == ObjectAddress.Kind.TYPE) {
                collectUses(user.oid(), isWhole && catalog.type(user.oid()) instanceof DomainType, uses);
            } else if (table != null && container != null) {
                if (table.kind().storesRows()) {
                    uses.add(new Use(table, user.column() - 1, isWhole));
                }
                collectUses(container.oid(), false, uses);
            }
        }
    }

    /// The error for a change that stored values would not survive.
    public SqlException inUse(String subject, Use use, String what) {
        String column = requireNonNull(catalog.definition(use.table.oid()))
                .columns()
                .get(use.column)
                .name();
        return new SqlException(
                FEATURE_NOT_SUPPORTED,
                "cannot alter " + subject + " because column \"" + use.table.name() + "." + column + "\" uses " + what);
    }

    /// Checks a change of a relation's columns. Stored rows keep their fields by position, so their type may gain
    /// fields but not lose or change any.
    void checkColumns(@Nullable TableDefinition before, TableDefinition after) {
        for (ColumnDescriptor column : after.columns()) {
            ColumnDescriptor old =
                    before == null || column.index() >= before.columns().size()
                            ? null
                            : before.columns().get(column.index());
            if (old != null
                    && (old.dropped() || (!column.dropped() && old.type().equals(column.type())))) {
                continue;
            }
            DataType rowType = before == null ? null : catalog.rowType(after.oid());
            if (!column.dropped()) {
                Access.of(session).requireUsage(column.type().type());
                hold(column.type().type());
                if (rowType != null && contains(column.type().type(), rowType)) {
                    throw new SqlException(
                            INVALID_TABLE_DEFINITION,
                            "composite type " + rowType + " cannot be made a member of itself");
                }
            }
            if (old != null && rowType != null) {
                requireUnused(after.relation(), rowType);
            }
        }
    }

    private void requireUnused(Relation relation, DataType rowType) {
        lock(rowType, LockMode.ACCESS_EXCLUSIVE);
        List<Use> uses = storedUses(rowType);
        if (!uses.isEmpty()) {
            throw relation.kind() == RelationKind.COMPOSITE_TYPE
                    ? inUse("type \"" + relation.name() + '"', uses.getFirst(), "it")
                    : inUse("table \"" + relation.name() + '"', uses.getFirst(), "its row type");
        }
    }

    private boolean contains(DataType whole, DataType part) {
        DataType base = whole.baseType();
        DataType element = base.elementType();
        return base == part
                || (element != null && contains(element, part))
                || (base instanceof CompositeType composite
                        && composite.fields(session).stream()
                                .anyMatch(field -> contains(field.type().type(), part)));
    }
}
