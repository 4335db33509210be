package rubus.executor.logical;

import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDescriptor;

/// One mention of a table in a statement. Two mentions of the same table are different references.
public final class TableReference {
    private final TableDescriptor table;
    private final String alias;
    private final boolean everySegment;

    /// @param everySegment whether to read each segment's copy of a catalog or replicated table, as `gp_dist_random`
    ///     asks
    public TableReference(TableDescriptor table, String alias, boolean everySegment) {
        this.table = table;
        this.alias = alias;
        this.everySegment = everySegment;
    }

    public TableDescriptor table() {
        return table;
    }

    public String alias() {
        return alias;
    }

    public boolean everySegment() {
        return everySegment;
    }

    /// The column at a position of the table, from 0.
    public Variable.Column column(int position) {
        return attribute(new Attribute.Value(position));
    }

    public Variable.Column attribute(Attribute attribute) {
        return new Variable.Column(this, attribute);
    }

    public Variable.Column ctid() {
        return attribute(new Attribute.Hidden(SystemColumn.CTID));
    }
}
