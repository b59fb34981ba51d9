/** What lasts as long as the window does. */
@NullMarked
package dev.freshet.designer.service;

import org.jspecify.annotations.NullMarked;
