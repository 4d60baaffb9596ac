from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battlemap", "0007_dice_requests")]

    operations = [
        migrations.AddField(
            model_name="key",
            name="figures",
            field=models.JSONField(default=list, help_text="The slugs of that player's figures."),
        ),
    ]
