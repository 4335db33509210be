package rubus.catalog.type.system;

import rubus.catalog.type.TypeName;
import rubus.catalog.type.number.IntegerType;
import rubus.storage.value.StoredForm;

/// `oid`: an unsigned 32-bit number.
public class OidType extends IntegerType {
    public OidType(TypeName name) {
        super(name, StoredForm.UNSIGNED, Integer.BYTES);
    }
}
