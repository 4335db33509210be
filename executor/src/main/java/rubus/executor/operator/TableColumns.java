package rubus.executor.operator;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Attribute;
import rubus.executor.logical.Expression;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.storage.table.ScanColumn;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// The variables that are wanted of a table: what to ask storage for, and how to complete its answer.
final class TableColumns {
    private final TableReference reference;
    private final Layout layout;
    private final List<ScanColumn> stored = new ArrayList<>();
    private final Batch output;
    private final LongVector addresses = new LongVector();
    private final LongVector segmentNumber = new LongVector();
    private final int addressColumn;

    TableColumns(TableReference reference, Collection<Variable> wanted) {
        List<Variable> fromStorage = new ArrayList<>();
        List<Variable> added = new ArrayList<>();
        for (Variable variable : wanted) {
            if (variable instanceof Variable.Column(TableReference owner, Attribute attribute) && owner == reference) {
                ScanColumn column = attribute.stored();
                (column == null ? added : fromStorage).add(variable);
                if (column != null) {
                    stored.add(column);
                }
            }
        }
        this.reference = reference;
        layout = new Layout(fromStorage).plus(added);
        addressColumn = layout.indexOf(reference.ctid());
        output = layout.newBatch();
        Vector tableOid = Expression.Constant.of(
                        Types.OID, Integer.toUnsignedLong(reference.table().oid()))
                .value();
        Variable segment = reference.attribute(new Attribute.Hidden(SystemColumn.GP_SEGMENT_ID));
        added.forEach(variable ->
                output.setColumn(layout.indexOf(variable), variable.equals(segment) ? segmentNumber : tableOid));
        segmentNumber.makeConstant();
    }

    TableReference reference() {
        return reference;
    }

    TableDescriptor table() {
        return reference.table();
    }

    Layout layout() {
        return layout;
    }

    List<ScanColumn> stored() {
        return stored;
    }

    /// Rows in [#layout], given a segment's rows with the [#stored] columns.
    Batch complete(Batch rows, int segment) {
        for (int i = 0; i < stored.size(); i++) {
            output.setColumn(i, rows.column(i));
        }
        if (addressColumn >= 0 && !rows.column(addressColumn).isNull(0)) {
            LongVector local = rows.longs(addressColumn);
            addresses.reset(rows.size());
            for (int row = 0; row < rows.size(); row++) {
                addresses.set(row, Tid.onSegment(local.get(row), segment));
            }
            output.setColumn(addressColumn, addresses);
        }
        segmentNumber.set(0, segment);
        output.setSize(rows.size());
        return output;
    }
}
