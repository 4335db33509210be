package rubus.catalog.privilege;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import rubus.catalog.type.Encoded;
import rubus.storage.vector.Bytes;

/// What one role has granted to another: a value of the type `aclitem`.
///
/// | offset | size | field, little-endian |
/// |--------|------|----------------------|
/// | 0      | 4    | grantee              |
/// | 4      | 4    | grantor              |
/// | 8      | 2    | privileges           |
/// | 10     | 2    | grant options        |
public record AclItem(int grantee, int grantor, Allowance allowance) implements Encoded {
    /// The grantee that stands for every role.
    public static final int PUBLIC = 0;

    public static final int BYTES = 12;

    public static AclItem from(Bytes bytes) {
        ByteBuffer fields =
                ByteBuffer.wrap(bytes.array(), bytes.offset(), BYTES).order(ByteOrder.LITTLE_ENDIAN);
        return new AclItem(
                fields.getInt(),
                fields.getInt(),
                new Allowance(new Privileges(fields.getChar()), new Privileges(fields.getChar())));
    }

    @Override
    public Bytes bytes() {
        return Bytes.of(ByteBuffer.allocate(BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(grantee)
                .putInt(grantor)
                .putChar((char) allowance.privileges().bits())
                .putChar((char) allowance.grantOptions().bits())
                .array());
    }

    public boolean hasRolesOf(AclItem other) {
        return grantee == other.grantee && grantor == other.grantor;
    }

    AclItem with(Allowance changed) {
        return new AclItem(grantee, grantor, changed);
    }
}
