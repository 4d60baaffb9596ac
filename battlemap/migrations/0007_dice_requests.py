import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('battlemap', '0006_briefings_and_next_battles'),
    ]

    operations = [
        migrations.CreateModel(
            name='DiceRequest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('command', models.JSONField()),
                ('command_id', models.CharField(max_length=200)),
                ('faces', models.JSONField(help_text='Those that the player has typed, by roller.')),
                ('summary', models.TextField()),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('refused', 'Refused'), ('closed', 'Closed')], default='waiting', max_length=8)),
                ('refusal', models.TextField(blank=True, help_text='Why it was not carried out.')),
                ('made_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('key', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='dice_requests', to='battlemap.key')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
    ]
