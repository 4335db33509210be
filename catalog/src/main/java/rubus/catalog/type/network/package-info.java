/// The types `inet`, `cidr` and `macaddr`. No name is ever looked up: an address is only its digits.
@NullMarked
package rubus.catalog.type.network;

import org.jspecify.annotations.NullMarked;
