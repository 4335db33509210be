/// The server's side of SCRAM-SHA-256 (RFC 5802 and RFC 7677), with `tls-server-end-point` channel binding.
///
/// 1. The server keeps a [ScramVerifier], from which the password cannot be recovered.
/// 2. An unknown user goes through the same exchange as a known one, and fails at the same step.
///
/// Begin with [ScramExchange].
@NullMarked
package rubus.protocol.auth;

import org.jspecify.annotations.NullMarked;
