package rubus.executor.command.type;

import static rubus.storage.error.SqlState.DUPLICATE_OBJECT;
import static rubus.storage.error.SqlState.INVALID_NAME;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.PROGRAM_LIMIT_EXCEEDED;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Relation;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.type.TypeBody;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.syntax.tree.TypeStatement;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// Makes and changes the labels of an enum, and gives each a rank between those of its neighbours.
final class EnumLabels {
    /// The distance between the ranks of labels that are added at either end.
    private static final long STEP = 1L << 47;

    /// Ranks lie within this distance of zero, so that no difference overflows.
    private static final long LIMIT = 1L << 62;

    private final CommandContext context;

    EnumLabels(CommandContext context) {
        this.context = context;
    }

    TypeBody of(List<String> names) {
        Set<String> seen = new HashSet<>();
        List<TypeBody.Label> labels = new ArrayList<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw duplicate(name);
            }
            labels.add(between(name, labels.isEmpty() ? null : labels.getLast(), null, false));
        }
        return new TypeBody.Labels(labels);
    }

    TypeBody changed(TypeBody.Labels old, TypeStatement.EnumChange change) {
        List<TypeBody.Label> labels = new ArrayList<>(old.inOrder());
        switch (change) {
            case TypeStatement.RenameLabel(String from, String to) -> {
                int index = indexOf(old, from);
                if (old.named(text(to)) != null) {
                    throw duplicate(to);
                }
                TypeBody.Label label = labels.get(index);
                labels.set(index, new TypeBody.Label(label.oid(), text(to), label.rank(), label.sortOrder()));
            }
            case TypeStatement.AddLabel add
            when old.named(text(add.label())) != null ->
                new Targets(context).failOrSkip(duplicate(add.label()), add.ifNotExists());
            case TypeStatement.AddLabel add -> {
                int index = add.neighbour() == null
                        ? labels.size()
                        : indexOf(old, add.neighbour()) + (add.before() ? 0 : 1);
                labels.add(
                        index,
                        between(
                                add.label(),
                                index == 0 ? null : labels.get(index - 1),
                                index == labels.size() ? null : labels.get(index),
                                add.before()));
            }
        }
        if (labels.stream().map(TypeBody.Label::sortOrder).distinct().count() < labels.size()) {
            for (int i = 0; i < labels.size(); i++) {
                TypeBody.Label label = labels.get(i);
                labels.set(i, new TypeBody.Label(label.oid(), label.text(), label.rank(), i + 1f));
            }
        }
        return new TypeBody.Labels(labels);
    }

    /// Labels tend to be added next to the same one again and again, so most of a gap is left on its side.
    private TypeBody.Label between(
            String name, TypeBody.@Nullable Label lower, TypeBody.@Nullable Label upper, boolean before) {
        long rank;
        float sortOrder;
        if (lower != null && upper != null) {
            long quarter = Math.ceilDiv(upper.rank() - lower.rank(), 4);
            rank = before ? lower.rank() + quarter : upper.rank() - quarter;
            sortOrder = (lower.sortOrder() + upper.sortOrder()) / 2;
        } else if (upper != null) {
            rank = upper.rank() - STEP;
            sortOrder = upper.sortOrder() - 1;
        } else {
            rank = lower == null ? 0 : lower.rank() + STEP;
            sortOrder = lower == null ? 1 : lower.sortOrder() + 1;
        }
        if (rank <= (lower == null ? -LIMIT : lower.rank()) || rank >= (upper == null ? LIMIT : upper.rank())) {
            throw new SqlException(PROGRAM_LIMIT_EXCEEDED, "no room for enum label \"" + name + "\" in this place")
                    .hint("Create a new type with all of the labels, and change the columns to it.");
        }
        return new TypeBody.Label(new CatalogEditor(context).newOid(), text(name), rank, sortOrder);
    }

    private static int indexOf(TypeBody.Labels labels, String name) {
        TypeBody.Label label = labels.named(Bytes.of(name));
        if (label == null) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "\"" + name + "\" is not an existing enum label");
        }
        return labels.inOrder().indexOf(label);
    }

    private static Bytes text(String name) {
        Bytes text = Bytes.of(name);
        if (text.length() > Relation.MAX_NAME_BYTES) {
            throw new SqlException(INVALID_NAME, "invalid enum label \"" + name + "\"")
                    .detail("Labels must be " + Relation.MAX_NAME_BYTES + " bytes or less.");
        }
        return text;
    }

    private static SqlException duplicate(String name) {
        return new SqlException(DUPLICATE_OBJECT, "enum label \"" + name + "\" already exists");
    }
}
