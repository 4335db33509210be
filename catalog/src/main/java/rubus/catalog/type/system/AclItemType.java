package rubus.catalog.type.system;

import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;
import static rubus.storage.error.SqlState.UNDEFINED_FUNCTION;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import rubus.catalog.privilege.AclItem;
import rubus.catalog.privilege.Allowance;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Privileges;
import rubus.catalog.type.BytesType;
import rubus.catalog.type.ObjectKind;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.TypeName;
import rubus.storage.error.SqlException;
import rubus.storage.value.StoredForm;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// `aclitem`, whose text is `grantee=privileges/grantor`, with a star after each privilege that may be passed on.
public final class AclItemType extends BytesType {
    private static final String NAME = "(?:\\w|[^\\x00-\\x7F]|\"(?:[^\"]|\"\")*+\")*+";
    private static final Pattern ITEM = Pattern.compile("\\s*+(?:(?:group|user)\\s++)?(?<grantee>" + NAME
            + ")\\s*+(?<sign>=?)(?<letters>[A-Za-z*]*+)(?<slash>/?)\\s*+(?<grantor>" + NAME + ")\\s*+(?<rest>(?s:.*))");
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w++");

    /// The grantor of an item that names none: the first superuser.
    private static final int DEFAULT_GRANTOR = 10;

    public AclItemType(TypeName name) {
        super(name, StoredForm.FIXED, AclItem.BYTES, Integer.BYTES);
    }

    @Override
    protected Bytes parse(Bytes text, int typmod, TypeContext context) {
        Matcher item = ITEM.matcher(text.toString());
        if (!item.matches() || item.group("sign").isEmpty()) {
            throw malformed("missing \"=\" sign");
        }
        Allowance allowance = allowance(item.group("letters"));
        boolean hasGrantor = !item.group("slash").isEmpty();
        if (hasGrantor && item.group("grantor").isEmpty()) {
            throw malformed("a name must follow the \"/\" sign");
        }
        if (!item.group("rest").isEmpty()
                || (!hasGrantor && !item.group("grantor").isEmpty())) {
            throw malformed("extra garbage at the end of the ACL specification");
        }
        return new AclItem(
                        role(item.group("grantee"), context),
                        hasGrantor ? role(item.group("grantor"), context) : DEFAULT_GRANTOR,
                        allowance)
                .bytes();
    }

    @Override
    protected void print(Bytes value, BytesBuilder out, TypeContext context) {
        AclItem item = AclItem.from(value);
        out.append((item.grantee() == AclItem.PUBLIC ? "" : name(item.grantee(), context)) + "=");
        item.allowance().privileges().stream()
                .forEach(each -> out.append(
                        each.letter() + (item.allowance().grantOptions().contains(each) ? "*" : "")));
        out.append("/" + name(item.grantor(), context));
    }

    @Override
    protected Bytes receive(Bytes data, int typmod, TypeContext context) {
        throw new SqlException(UNDEFINED_FUNCTION, "no binary input function available for type aclitem");
    }

    @Override
    protected void send(Bytes value, BytesBuilder out, TypeContext context) {
        throw new SqlException(UNDEFINED_FUNCTION, "no binary output function available for type aclitem");
    }

    @Override
    public boolean isOrderable() {
        return false;
    }

    @Override
    public boolean hasImmutableText() {
        return false;
    }

    private static Allowance allowance(String letters) {
        Allowance sum = Allowance.NONE;
        Privileges last = Privileges.NONE;
        for (int i = 0; i < letters.length(); i++) {
            Privilege privilege = Privilege.ofLetter(letters.charAt(i));
            if (privilege != null) {
                last = Privileges.of(privilege);
            } else if (letters.charAt(i) != '*') {
                throw malformed("invalid mode character: must be one of \"arwdDxtXUCTcsA\"");
            }
            sum = sum.plus(new Allowance(last, privilege == null ? last : Privileges.NONE));
        }
        return sum;
    }

    /// Unlike in SQL, a name without quotes keeps its capitals.
    private static int role(String written, TypeContext context) {
        return written.isEmpty()
                ? AclItem.PUBLIC
                : context.objectOid(ObjectKind.ROLE, written.startsWith("\"") ? written : '"' + written + '"');
    }

    private static String name(int role, TypeContext context) {
        String asSql = context.objectName(ObjectKind.ROLE, role);
        if (asSql == null) {
            return Integer.toUnsignedString(role);
        }
        String inner = asSql.startsWith("\"") ? asSql.substring(1, asSql.length() - 1) : asSql;
        return PLAIN_NAME.matcher(inner).matches() ? inner : '"' + inner + '"';
    }

    private static SqlException malformed(String problem) {
        return new SqlException(INVALID_TEXT_REPRESENTATION, problem);
    }
}
