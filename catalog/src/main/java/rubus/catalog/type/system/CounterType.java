package rubus.catalog.type.system;

import rubus.catalog.type.TypeName;

/// `xid` and `cid`: unsigned 32-bit numbers that wrap around, and so have no order in SQL.
public final class CounterType extends OidType {
    public CounterType(TypeName name) {
        super(name);
    }

    @Override
    public boolean isOrderable() {
        return false;
    }
}
