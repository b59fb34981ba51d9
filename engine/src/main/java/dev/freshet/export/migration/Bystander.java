package dev.freshet.export.migration;

import dev.freshet.catalog.ObjectId;
import java.util.Set;

/**
 * Something in the account that neither design has, and that a migration can harm.
 *
 * @param needs the objects that must not be dropped or made anew
 * @param harm what would happen then, as in "the stream X breaks"
 */
public record Bystander(Set<ObjectId> needs, String harm) {}
