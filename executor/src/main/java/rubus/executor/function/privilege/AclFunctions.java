package rubus.executor.function.privilege;

import static rubus.catalog.function.Volatility.STABLE;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.privilege.Acl;
import rubus.catalog.privilege.AclItem;
import rubus.catalog.privilege.Allowance;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Privileges;
import rubus.catalog.privilege.Securable;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;
import rubus.storage.vector.BytesVector;

/// Makes and reads values of `aclitem`.
public final class AclFunctions {
    record Exploded(int grantor, int grantee, String privilege, boolean grantable) {}

    private AclFunctions() {}

    @ScalarFunction(
            name = "acldefault",
            arguments = {"char", "oid"},
            returns = "aclitem[]")
    static ArrayValue defaultAcl(int letter, int owner) {
        Acl acl = switch (letter) {
            case 'c' -> Acl.EMPTY;
            // Foreign data wrappers, foreign servers and parameters, which pg_dump asks about.
            case 'F', 'S' -> ownersOnly(owner, Privileges.of(Privilege.USAGE));
            case 'p' -> ownersOnly(owner, Privileges.of(Privilege.SET, Privilege.ALTER_SYSTEM));
            default ->
                Arrays.stream(Securable.values())
                        .filter(kind -> kind.letter() == letter)
                        .findFirst()
                        .orElseThrow(() -> new SqlException(
                                INVALID_PARAMETER_VALUE, "unrecognized object type abbreviation: " + (char) letter))
                        .defaultAcl(owner);
        };
        ArrayBuilder array = new ArrayBuilder(Types.ACLITEM);
        acl.items().forEach(array::addObject);
        return array.build();
    }

    @TableFunction(
            name = "aclexplode",
            arguments = "acl aclitem[]",
            columns = {"grantor oid", "grantee oid", "privilege_type text", "is_grantable bool"},
            volatility = STABLE)
    static Stream<Exploded> explode(ArrayValue acl) {
        return items(acl)
                .flatMap(item -> item.allowance().privileges().stream()
                        .map(each -> new Exploded(
                                item.grantor(),
                                item.grantee(),
                                each.sqlName(),
                                item.allowance().grantOptions().contains(each))));
    }

    @ScalarFunction(
            name = "makeaclitem",
            arguments = {"oid", "oid", "text", "bool"},
            returns = "aclitem")
    static AclItem make(int grantee, int grantor, String names, boolean grantable) {
        Privileges privileges = PrivilegeInquiries.parse(names, Privileges.ALL).privileges();
        return new AclItem(grantee, grantor, new Allowance(privileges, grantable ? privileges : Privileges.NONE));
    }

    @ScalarFunction(
            name = "aclcontains",
            arguments = {"aclitem[]", "aclitem"},
            returns = "bool",
            operator = "@>")
    static boolean contains(ArrayValue acl, AclItem wanted) {
        return items(acl)
                .anyMatch(item -> item.hasRolesOf(wanted)
                        && wanted.allowance().minus(item.allowance()).isEmpty());
    }

    private static Acl ownersOnly(int owner, Privileges privileges) {
        return new Acl(List.of(new AclItem(owner, owner, Allowance.of(privileges))));
    }

    private static Stream<AclItem> items(ArrayValue acl) {
        BytesVector elements = new BytesVector();
        return IntStream.range(0, acl.readElements(elements)).mapToObj(row -> {
            if (elements.isNull(row)) {
                throw new SqlException(NULL_VALUE_NOT_ALLOWED, "ACL arrays must not contain null values");
            }
            return AclItem.from(elements.get(row));
        });
    }
}
