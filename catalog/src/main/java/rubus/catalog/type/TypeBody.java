package rubus.catalog.type;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Bytes;

/// The part of a user's type that ALTER can change, and that therefore depends on who is asking.
public sealed interface TypeBody {
    /// The labels of an enum.
    final class Labels implements TypeBody {
        private final List<Label> inOrder;
        private final long[] ranks;
        private final Map<Bytes, Label> byText = new HashMap<>();

        public Labels(List<Label> labels) {
            inOrder = labels.stream()
                    .sorted(Comparator.comparingLong(Label::rank))
                    .toList();
            ranks = inOrder.stream().mapToLong(Label::rank).toArray();
            inOrder.forEach(label -> byText.put(label.text(), label));
        }

        public List<Label> inOrder() {
            return inOrder;
        }

        public @Nullable Label named(Bytes text) {
            return byText.get(text);
        }

        public @Nullable Label ranked(long rank) {
            int index = Arrays.binarySearch(ranks, rank);
            return index < 0 ? null : inOrder.get(index);
        }
    }

    /// One value of an enum.
    ///
    /// @param rank the value as it is held and stored, which never changes
    /// @param sortOrder what `pg_enum` shows
    record Label(int oid, Bytes text, long rank, float sortOrder) {}

    /// The live columns of the relation behind a composite type.
    ///
    /// @param numbers the `attnum` of each
    record Fields(int relation, List<RowField> all, List<Integer> numbers) implements TypeBody {}

    /// What a domain adds to the type that it is declared on. Expressions are as the catalog keeps them.
    record Rules(boolean notNull, @Nullable Default defaultValue, List<Check> checks) implements TypeBody {
        public Check check(int oid) {
            return checks.stream()
                    .filter(check -> check.oid() == oid)
                    .findFirst()
                    .orElseThrow();
        }

        public Rules without(int oid) {
            return new Rules(
                    notNull,
                    defaultValue,
                    checks.stream().filter(check -> check.oid() != oid).toList());
        }
    }

    /// A domain's default, and the text that `pg_type.typdefault` shows for it.
    record Default(String stored, String shown) {}

    /// A domain's constraint, whose condition has `$1` for the value.
    record Check(int oid, String name, String condition, boolean validated) {}
}
