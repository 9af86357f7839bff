#include <stdio.h>
#include <stdlib.h>

struct node {
  int key;
  struct node *next;
};
struct tree {
  int key;
  struct tree *left, *right;
};

struct tree *insert(struct tree *tree, int key) {
  if (!tree) {
    tree = calloc(1, sizeof *tree);
    tree->key = key;
  } else if (key < tree->key)
    tree->left = insert(tree->left, key);
  else
    tree->right = insert(tree->right, key);
  return tree;
}

int main(void) {
  int keys[6] = {4, 2, 6, 1, 3, 7}, grid[2][3] = {{1, 2, 3}, {4, 5, 6}}, unset;
  char word[8] = "<b>é";
  int *third = &keys[2];
  struct node *list = NULL;
  struct tree *root = NULL;
  for (int i = 0; i < 6; i++) {
    struct node *node = malloc(sizeof *node);
    *node = (struct node){keys[i], list};
    list = node;
    root = insert(root, keys[i]);
  }
  printf("%s %d\n", word, *third + grid[1][1]);
  return 0;
}
