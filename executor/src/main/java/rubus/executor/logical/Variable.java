package rubus.executor.logical;

import rubus.catalog.type.SqlType;

/// A column of some node's rows.
public sealed interface Variable extends Expression {
    /// What EXPLAIN calls it.
    String name();

    /// An attribute of a table's rows.
    record Column(TableReference reference, Attribute attribute) implements Variable {
        @Override
        public String name() {
            return attribute.name(reference.table());
        }

        @Override
        public SqlType type() {
            return attribute.type(reference.table());
        }
    }

    /// Any other column. It equals only itself.
    final class Computed implements Variable {
        private final String name;
        private final SqlType type;

        public Computed(String name, SqlType type) {
            this.name = name;
            this.type = type;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public SqlType type() {
            return type;
        }
    }
}
