package rubus.catalog.type.user;

import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeBody;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.value.KeyForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// A domain: the values of another type that meet some constraints.
public final class DomainType extends DataType {
    private final SqlType parent;
    private final SqlType base;

    /// @param parent the type that the domain is declared on, which may be another domain
    public DomainType(TypeName name, SqlType parent) {
        super(
                name,
                parent.type().storedForm(),
                parent.type().length(),
                parent.type().alignment());
        this.parent = parent;
        this.base = parent.base();
    }

    public SqlType parent() {
        return parent;
    }

    public TypeBody.Rules rules(TypeContext context) {
        return (TypeBody.Rules) context.body(oid());
    }

    @Override
    public SqlType domainBase() {
        return base;
    }

    @Override
    public DataType standIn() {
        return base.type().standIn();
    }

    @Override
    public char storage() {
        return base.type().storage();
    }

    @Override
    public void parse(Bytes text, int typmod, Vector out, int row, TypeContext context) {
        base.type().parse(text, base.typmod(), out, row, context);
        check(out, row, context);
    }

    @Override
    public void receive(Bytes data, int typmod, Vector out, int row, TypeContext context) {
        base.type().receive(data, base.typmod(), out, row, context);
        check(out, row, context);
    }

    @Override
    public void acceptNull(Vector out, int row, TypeContext context) {
        out.setNull(row);
        check(out, row, context);
    }

    private void check(Vector values, int row, TypeContext context) {
        Selection one = new Selection();
        one.clear(1);
        one.add(row);
        context.checkDomain(this, values, one);
    }

    @Override
    public void print(Vector values, int row, BytesBuilder out, TypeContext context) {
        base.type().print(values, row, out, context);
    }

    @Override
    public void send(Vector values, int row, BytesBuilder out, TypeContext context) {
        base.type().send(values, row, out, context);
    }

    @Override
    public int compare(Vector left, int leftRow, Vector right, int rightRow) {
        return base.type().compare(left, leftRow, right, rightRow);
    }

    @Override
    public void writeKey(Vector values, int row, BytesBuilder key) {
        base.type().writeKey(values, row, key);
    }

    @Override
    public KeyForm keyForm() {
        return base.type().keyForm();
    }

    @Override
    public int hash(Vector values, int row) {
        return base.type().hash(values, row);
    }

    @Override
    public boolean isOrderable() {
        return base.type().isOrderable();
    }

    @Override
    public boolean hasEquality() {
        return base.type().hasEquality();
    }

    @Override
    public boolean hasImmutableText() {
        return base.type().hasImmutableText();
    }
}
