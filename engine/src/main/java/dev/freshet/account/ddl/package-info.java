/** What CREATE, DROP, RENAME and SET mean for every kind of object. */
@NullMarked
package dev.freshet.account.ddl;

import org.jspecify.annotations.NullMarked;
